apiVersion: swell.gitops/v1
kind: Workload
metadata: {name: rare}
spec:
  image: example.com/app:1
  env:
    POD: {fieldRef: {apiVersion: v2, fieldPath: metadata.name}} # warning invalid-value
    DISK: {resourceFieldRef: {resource: limits.disk}} # warning invalid-value
    PAGES: {resourceFieldRef: {resource: limits.hugepages-2Mi}} # fine invalid-value
  container:
    livenessProbe:
      terminationGracePeriodSeconds: 0 # warning invalid-value
      httpGet:
        port: 80
        httpHeaders:
          - {name: X_Probe, value: live} # warning invalid-value
          - {name: X-Probe2, value: live} # fine invalid-value
  network:
    containerPort: 80
    service:
      ipFamilyPolicy: "" # warning invalid-value
      trafficDistribution: PreferZone # warning invalid-value
  pod:
    hostNetwork: true
    dnsConfig:
      searches:
        - Example.com # warning invalid-value
        - _tcp.example.com. # fine invalid-value
        - . # fine invalid-value
    securityContext:
      supplementalGroups: [-1] # warning invalid-value
      sysctls:
        - {name: net.ipv4.ip_unprivileged_port_start, value: "0"} # warning invalid-value
        - {name: kernel..sem, value: "1"} # warning invalid-value
        - {name: kernel/shm_rmid_forced, value: "1"} # fine invalid-value
    volumes:
      - {name: logs, hostPath: {path: /var/../log, type: ""}} # warning invalid-value
      - {name: share, nfs: {server: files.example.com, path: share}} # warning invalid-value
      - {name: vault, csi: {driver: Secrets.example.com}} # fine invalid-value
      - name: about
        downwardAPI:
          items:
            - {path: node, fieldRef: {fieldPath: spec.nodeName}} # warning invalid-value
            - {path: team, fieldRef: {fieldPath: "metadata.labels['team']"}} # fine invalid-value
            - {path: cpu, resourceFieldRef: {resource: limits.cpu}} # warning invalid-value
---
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers: [{name: app, image: "example.com/app:1"}]
  securityContext:
    supplementalGroups: [0x10, 1_000] # fine invalid-value
