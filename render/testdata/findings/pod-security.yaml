apiVersion: swell.gitops/v1
kind: Profile
metadata: {name: platform}
spec:
  base: hardened
---
apiVersion: swell.gitops/v1
kind: Workload
metadata: {name: root}
spec:
  image: example.com/app:1
  container: {securityContext: {runAsUser: 0}} # warning pod-security
---
apiVersion: swell.gitops/v1
kind: Workload
metadata: {name: host}
spec:
  image: example.com/app:1
  pod:
    volumes:
      - {name: logs, hostPath: {path: /var/log}} # warning pod-security
---
apiVersion: swell.gitops/v1
kind: Workload
metadata: {name: user}
spec:
  image: example.com/app:1
  container: {securityContext: {runAsUser: 1000}} # fine pod-security
---
apiVersion: swell.gitops/v1
kind: Workload
metadata: {name: port}
spec:
  image: example.com/app:1
  container:
    ports:
      - {containerPort: 80, hostPort: 80} # warning pod-security
---
apiVersion: swell.gitops/v1
kind: Workload
metadata: {name: armour}
spec:
  image: example.com/app:1
  pod:
    annotations:
      container.apparmor.security.beta.kubernetes.io/armour: unconfined # warning pod-security
