apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "wits.name" . }}-haproxy
  labels: {{- include "wits.labels" (list . "haproxy") | nindent 4 }}
data:
  wits.cfg: |
    {{- .Files.Get "haproxy.cfg" | nindent 4 }}
    {{- include "wits.serverList" . | nindent 4 }}
