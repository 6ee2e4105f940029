image:
  # Build deploy/container/Dockerfile, and push it where your cluster can pull it.
  repository: wits
  # Empty is the chart's appVersion.
  tag: ""
  pullSecrets: []

replicas: 3
autoscaling:
  enabled: false
  minReplicas: 3
  maxReplicas: 12
  # Percent of the requested CPU. The rest is room for a dead server's worlds.
  targetCpu: 60
maxUnavailable: 1

redis:
  # Either redis://HOST:PORT, or a Secret whose key "url" has that with its password.
  url: ""
  secret: ""

# A Secret whose key "tokens" is the file for --tokens.
tokensSecret: ""
# Run with no tokens. Then whoever can reach the Service is an admin.
insecure: false

# Each pack's name, and the ConfigMap that holds its files. PutPack needs none of this.
packs: {}
# Set it to the requested CPUs: a server would otherwise count the node's.
threads: 2
# More flags for `wits serve`.
args: []
resources:
  requests: {cpu: "2", memory: 1Gi}
nodeSelector: {}
tolerations: []

haproxy:
  image: haproxy:2.8
  replicas: 2
  maxConnections: 20000
  serviceType: ClusterIP
  # A Secret of type kubernetes.io/tls. TLS then ends at HAProxy.
  tlsSecret: ""
  # Require client certificates signed by that Secret's ca.crt.
  mutualTls: false
  resources:
    requests: {cpu: 500m, memory: 512Mi}
clusterDomain: cluster.local

# For the Prometheus Operator.
serviceMonitor:
  enabled: false
  labels: {}
  interval: 15s
  # A Secret whose key "token" is an observe token. Needed with tokensSecret.
  tokenSecret: ""
