{{- define "wits.name" -}}
{{ ternary .Release.Name (printf "%s-wits" .Release.Name) (contains "wits" .Release.Name) | trunc 44 | trimSuffix "-" }}
{{- end }}

{{/* Takes the root and a component's name. */}}
{{- define "wits.labels" -}}
app.kubernetes.io/name: wits
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* What both kinds of pod have. Takes the same. */}}
{{- define "wits.pod" -}}
{{- $values := (first .).Values -}}
automountServiceAccountToken: false
# Their variables would pass for flags, which also begin with WITS_.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile: {type: RuntimeDefault}
imagePullSecrets: {{ toJson $values.image.pullSecrets }}
nodeSelector: {{ toJson $values.nodeSelector }}
tolerations: {{ toJson $values.tolerations }}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "wits.labels" . | nindent 8 }}
{{- end }}

{{- define "wits.container" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Every server that there may be. One that has no address is down. */}}
{{- define "wits.serverList" -}}
{{- $name := include "wits.name" . }}
{{- $count := ternary .Values.autoscaling.maxReplicas .Values.replicas .Values.autoscaling.enabled | int }}
{{- $domain := printf "%s-servers.%s.svc.%s" $name .Release.Namespace .Values.clusterDomain -}}
resolvers cluster
  parse-resolv-conf
  hold nx 2s

backend http from wits
{{- range until $count }}
  server wits{{ . }} {{ $name }}-{{ . }}.{{ $domain }}:7701 resolvers cluster init-addr none check
{{- end }}

backend grpc from wits
{{- range until $count }}
  server wits{{ . }} {{ $name }}-{{ . }}.{{ $domain }}:7700 resolvers cluster init-addr none proto h2 track http/wits{{ . }}
{{- end }}
{{- end }}
