{{- with .Values.serviceMonitor }}
{{- if .enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "wits.name" $ }}
  labels:
    {{- include "wits.labels" (list $ "server") | nindent 4 }}
    {{- with .labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "wits.labels" (list $ "server") | nindent 6 }}
  endpoints:
    - port: http
      interval: {{ .interval }}
      # A pod keeps its name, but not its address.
      relabelings: [{sourceLabels: [__meta_kubernetes_pod_name], targetLabel: instance}]
      {{- if $.Values.tokensSecret }}
      authorization:
        credentials:
          name: {{ required "with tokensSecret, set serviceMonitor.tokenSecret" .tokenSecret | quote }}
          key: token
      {{- end }}
{{- end }}
{{- end }}
