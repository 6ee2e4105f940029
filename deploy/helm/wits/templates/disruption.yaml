{{- range $component := list "server" "haproxy" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "wits.name" $ }}-{{ $component }}
  labels: {{- include "wits.labels" (list $ $component) | nindent 4 }}
spec:
  maxUnavailable: {{ $.Values.maxUnavailable }}
  selector:
    matchLabels: {{- include "wits.labels" (list $ $component) | nindent 6 }}
{{- end }}
