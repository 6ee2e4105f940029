# Turns on all that the chart can do, for deploy/check.
autoscaling: {enabled: true}
redis: {secret: redis}
tokensSecret: wits-tokens
packs: {siege: siege-files}
args: [--record]
haproxy: {tlsSecret: wits-tls, mutualTls: true}
serviceMonitor: {enabled: true, tokenSecret: wits-observer, labels: {release: prometheus}}
