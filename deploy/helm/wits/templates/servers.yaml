{{- $name := include "wits.name" . }}
{{- $labels := include "wits.labels" (list . "server") }}
{{- if not (or .Values.redis.url .Values.redis.secret) }}
{{- fail "set redis.url or redis.secret" }}
{{- end }}
{{- if not (or .Values.tokensSecret .Values.insecure) }}
{{- fail "set tokensSecret, or insecure=true" }}
{{- end }}
# The servers keep nothing on disk. They are a StatefulSet for the names, by which every HAProxy
# puts them in the same order.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  serviceName: {{ $name }}-servers
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  podManagementPolicy: Parallel
  # The cluster's DNS may give HAProxy a server's old address for 30 s.
  minReadySeconds: 35
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
    spec:
      {{- include "wits.pod" (list . "server") | nindent 6 }}
      terminationGracePeriodSeconds: 60
      containers:
        - name: wits
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          {{- include "wits.container" . | nindent 10 }}
          args:
            - serve
            - --threads={{ .Values.threads }}
            - --drain-delay=2
            {{- if .Values.tokensSecret }}
            - --tokens=/etc/wits/tokens
            {{- else }}
            - --insecure
            - --http-host={{ $name }}.{{ .Release.Namespace }}
            - --http-host={{ $name }}.{{ .Release.Namespace }}.svc
            - --http-host={{ $name }}.{{ .Release.Namespace }}.svc.{{ .Values.clusterDomain }}
            {{- end }}
            {{- range $pack, $_ := .Values.packs }}
            - {{ printf "--pack=/packs/%s" $pack | quote }}
            {{- end }}
            {{- range .Values.args }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: WITS_STORE
              {{- if .Values.redis.secret }}
              valueFrom:
                secretKeyRef: {name: {{ quote .Values.redis.secret }}, key: url}
              {{- else }}
              value: {{ quote .Values.redis.url }}
              {{- end }}
          ports:
            - {name: grpc, containerPort: 7700}
            - {name: http, containerPort: 7701}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          resources: {{ toJson .Values.resources }}
          volumeMounts:
            {{- if .Values.tokensSecret }}
            - {name: tokens, mountPath: /etc/wits, readOnly: true}
            {{- end }}
            {{- range $i, $pack := keys .Values.packs | sortAlpha }}
            - {name: pack-{{ $i }}, mountPath: {{ printf "/packs/%s" $pack | quote }}, readOnly: true}
            {{- end }}
      volumes:
        {{- if .Values.tokensSecret }}
        - name: tokens
          secret: {secretName: {{ quote .Values.tokensSecret }}}
        {{- end }}
        {{- range $i, $pack := keys .Values.packs | sortAlpha }}
        - name: pack-{{ $i }}
          configMap: {name: {{ get $.Values.packs $pack | quote }}}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-servers
  labels: {{- $labels | nindent 4 }}
spec:
  clusterIP: None
  # With Redis down no server is ready, and games must still reach them.
  publishNotReadyAddresses: true
  selector: {{- $labels | nindent 4 }}
  ports:
    - {name: grpc, port: 7700}
    - {name: http, port: 7701}
