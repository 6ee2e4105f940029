# Each alert must fire for the instance "bad", and for no other.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - {series: 'up{instance="bad",job="wits"}', values: 0x40}
      - {series: 'up{instance="fine",job="wits"}', values: 1 1 1 0 1x36}
      - {series: 'up{instance="other",job="redis"}', values: 0x40}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsDown",alertstate="firing"})
        eval_time: 4m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{instance="bad"}', values: 1 2 3 4x10}
      - {series: 'process_start_time_seconds{instance="fine"}', values: 1 2x12}
      - {series: 'process_start_time_seconds{instance="other"}', values: 1 2 3 4x10}
      - {series: 'wits_build_info{instance="bad"}', values: 1x13}
      - {series: 'wits_build_info{instance="fine"}', values: 1x13}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsRestarting",alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_store_up{instance="bad"}', values: 1 0 0}
      - {series: 'wits_store_up{instance="fine"}', values: 1 1 0}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsStoreDown",alertstate="firing"})
        eval_time: 2m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_checkpoint_lag_seconds{instance="bad"}', values: 0+60x5}
      - {series: 'wits_checkpoint_lag_seconds{instance="fine"}', values: 3x5}
      - {series: 'wits_store_up{instance="bad"}', values: 1x5}
      - {series: 'wits_store_up{instance="fine"}', values: 1x5}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsCheckpointsLate",alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_checkpoints_total{instance="bad",result="damaged"}', values: 0x18 1x2}
      - {series: 'wits_checkpoints_total{instance="fine",result="written"}', values: 0+20x20}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsCheckpointDamaged",alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_worlds_lost_total{instance="bad"}', values: 1x18 2x2}
      - {series: 'wits_worlds_lost_total{instance="fine"}', values: 1x20}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsWorldLost",alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_quarantines_total{instance="bad"}', values: _x18 1x2}
      - {series: 'wits_quarantines_total{instance="fine"}', values: 0x20}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsWorldQuarantined",alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_resyncs_total{instance="bad"}', values: 0+60x25}
      - {series: 'wits_resyncs_total{instance="fine"}', values: 0 5000x24}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsResyncs",alertstate="firing"})
        eval_time: 25m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_request_duration_seconds_bucket{instance="bad",method="Play",le="0.05"}', values: 0+95x20}
      - {series: 'wits_request_duration_seconds_bucket{instance="bad",method="Play",le="1"}', values: 0+100x20}
      - {series: 'wits_request_duration_seconds_bucket{instance="bad",method="Play",le="+Inf"}', values: 0+100x20}
      - {series: 'wits_request_duration_seconds_bucket{instance="fine",method="Play",le="0.05"}', values: 0+999x20}
      - {series: 'wits_request_duration_seconds_bucket{instance="fine",method="Play",le="1"}', values: 0+1000x20}
      - {series: 'wits_request_duration_seconds_bucket{instance="fine",method="Play",le="+Inf"}', values: 0+1000x20}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsSlowFrames",alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_worlds{instance="bad"}', values: 95x6}
      - {series: 'wits_worlds{instance="fine"}', values: 80x6}
      - {series: 'wits_max_worlds{instance="bad"}', values: 100x6}
      - {series: 'wits_max_worlds{instance="fine"}', values: 100x6}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsNearlyFull",alertstate="firing"})
        eval_time: 6m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_credential_reloads_total{instance="bad",result="refused"}', values: 0 0 1}
      - {series: 'wits_pack_loads_total{instance="fine",result="loaded"}', values: 0 1 2}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsReloadRefused",alertstate="firing"})
        eval_time: 2m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_outdated_worlds{instance="bad"}', values: 1x35}
      - {series: 'wits_outdated_worlds{instance="fine"}', values: 0x25 1x10}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsWorldsOutdated",alertstate="firing"})
        eval_time: 35m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'wits_certificate_expiry_timestamp_seconds{instance="bad"}', values: 500000}
      - {series: 'wits_certificate_expiry_timestamp_seconds{instance="fine"}', values: 700000}
    promql_expr_test:
      - expr: group by (instance) (ALERTS{alertname="WitsCertificateExpiring",alertstate="firing"})
        eval_time: 0m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]
