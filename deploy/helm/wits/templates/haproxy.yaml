{{- $name := include "wits.name" . }}
{{- $labels := include "wits.labels" (list . "haproxy") }}
{{- $haproxy := .Values.haproxy }}
{{- if and $haproxy.mutualTls (not $haproxy.tlsSecret) }}
{{- fail "haproxy.mutualTls needs haproxy.tlsSecret" }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}-haproxy
  labels: {{- $labels | nindent 4 }}
spec:
  replicas: {{ $haproxy.replicas }}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations:
        checksum/config: {{ include (print .Template.BasePath "/haproxy-config.yaml") . | sha256sum | quote }}
    spec:
      {{- include "wits.pod" (list . "haproxy") | nindent 6 }}
      containers:
        - name: haproxy
          image: {{ quote $haproxy.image }}
          {{- include "wits.container" . | nindent 10 }}
          command: [haproxy, -db, -f, /etc/wits/wits.cfg]
          env:
            - {name: WITS_STATS_BIND, value: ":8404"}
            - {name: WITS_MAX_CONNECTIONS, value: {{ int $haproxy.maxConnections | quote }}}
            {{- if $haproxy.tlsSecret }}
            - name: WITS_BIND_OPTIONS
              value: ssl crt /etc/tls/tls.crt{{ if $haproxy.mutualTls }} ca-file /etc/tls/ca.crt verify required{{ end }}
            {{- end }}
          ports:
            - {name: grpc, containerPort: 7700}
            - {name: http, containerPort: 7701}
            - {name: stats, containerPort: 8404}
          livenessProbe:
            httpGet: {path: /healthz, port: stats}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /healthz, port: stats}
            # Until it has looked the servers up.
            initialDelaySeconds: 3
          resources: {{ toJson $haproxy.resources }}
          volumeMounts:
            - {name: config, mountPath: /etc/wits, readOnly: true}
            {{- if $haproxy.tlsSecret }}
            - {name: tls, mountPath: /etc/tls, readOnly: true}
            {{- end }}
      volumes:
        - name: config
          configMap: {name: {{ $name }}-haproxy}
        {{- if $haproxy.tlsSecret }}
        - name: tls
          secret:
            secretName: {{ quote $haproxy.tlsSecret }}
            items:
              - {key: tls.crt, path: tls.crt}
              # Where HAProxy looks for it.
              - {key: tls.key, path: tls.crt.key}
              {{- if $haproxy.mutualTls }}
              - {key: ca.crt, path: ca.crt}
              {{- end }}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  type: {{ $haproxy.serviceType }}
  selector: {{- $labels | nindent 4 }}
  ports:
    - {name: grpc, port: 7700}
    - {name: http, port: 7701}
