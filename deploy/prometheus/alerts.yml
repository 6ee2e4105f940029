# Each alert has a section of the same name in docs/runbook.md.
#
# `x > 0 unless x offset 15m` catches what a new server counted before its first scrape.
groups:
  - name: wits
    rules:
      - alert: WitsDown
        expr: up{job=~".*wits.*"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes"
          runbook: docs/runbook.md#witsdown

      - alert: WitsRestarting
        expr: changes(process_start_time_seconds[15m]) >= 3 and on (job, instance) wits_build_info
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting"
          runbook: docs/runbook.md#witsrestarting

      - alert: WitsStoreDown
        expr: wits_store_up == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write to its store"
          runbook: docs/runbook.md#witsstoredown

      - alert: WitsCheckpointsLate
        expr: wits_checkpoint_lag_seconds > 30 and wits_store_up == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has frames that are in no checkpoint after 30 s"
          runbook: docs/runbook.md#witscheckpointslate

      - alert: WitsCheckpointDamaged
        expr: >-
          increase(wits_checkpoints_total{result="damaged"}[15m]) > 0
          or (wits_checkpoints_total{result="damaged"} > 0 unless wits_checkpoints_total{result="damaged"} offset 15m)
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refused a checkpoint"
          runbook: docs/runbook.md#witscheckpointdamaged

      - alert: WitsWorldLost
        expr: >-
          increase(wits_worlds_lost_total[15m]) > 0
          or (wits_worlds_lost_total > 0 unless wits_worlds_lost_total offset 15m)
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} was asked to resume a world that the store no longer has"
          runbook: docs/runbook.md#witsworldlost

      - alert: WitsWorldQuarantined
        expr: >-
          increase(wits_quarantines_total[15m]) > 0
          or (wits_quarantines_total > 0 unless wits_quarantines_total offset 15m)
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} quarantined a world that crashes servers"
          runbook: docs/runbook.md#witsworldquarantined

      - alert: WitsResyncs
        expr: rate(wits_resyncs_total[5m]) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps telling games to resync"
          runbook: docs/runbook.md#witsresyncs

      - alert: WitsSlowFrames
        expr: >-
          histogram_quantile(0.99, sum by (job, instance, le)
          (rate(wits_request_duration_seconds_bucket{method=~"Play|Step"}[5m]))) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} takes over 50 ms to answer one frame in a hundred"
          runbook: docs/runbook.md#witsslowframes

      - alert: WitsNearlyFull
        expr: >-
          wits_worlds / wits_max_worlds > 0.9
          or wits_http_connections / wits_max_http_connections > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is at 90% of its limit on worlds or HTTP connections"
          runbook: docs/runbook.md#witsnearlyfull

      - alert: WitsReloadRefused
        expr: >-
          increase(wits_pack_loads_total{result="refused"}[15m]) > 0
          or increase(wits_credential_reloads_total{result="refused"}[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refused a new pack, token file or certificate"
          runbook: docs/runbook.md#witsreloadrefused

      - alert: WitsWorldsOutdated
        expr: wits_outdated_worlds > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has worlds that cannot move to their new pack"
          runbook: docs/runbook.md#witsworldsoutdated

      - alert: WitsCertificateExpiring
        expr: wits_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has a certificate that expires within a week"
          runbook: docs/runbook.md#witscertificateexpiring
