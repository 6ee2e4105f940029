apiVersion: 1
providers:
  - name: Wits
    folder: Wits
    type: file
    options: {path: /etc/wits/dashboards}
