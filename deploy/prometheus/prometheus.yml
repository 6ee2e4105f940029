# For the compose file. A server with --tokens needs this in its job, with an observe token:
#   authorization: {credentials_file: FILE}
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: wits
    static_configs:
      - targets: ["wits:7701"]
