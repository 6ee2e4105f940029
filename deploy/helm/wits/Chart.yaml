apiVersion: v2
name: wits
description: Wits servers behind HAProxy, with their worlds in your Redis
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
