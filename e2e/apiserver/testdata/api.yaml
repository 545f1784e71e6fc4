# The plain Kubernetes fields that people write, all valid. The test spoils one at a time.
apiVersion: swell.gitops/v1
kind: Workload
metadata: {name: orders}
spec:
  image: "orders:1"
  container:
    name: main
    command: [/app]
    workingDir: /srv
    terminationMessagePolicy: FallbackToLogsOnError
    ports:
      - {name: web, containerPort: 8080, protocol: TCP, hostPort: 8080}
      - {name: dns, containerPort: 5353, protocol: UDP}
    env:
      - {name: PLAIN, value: text}
      - {name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
      - {name: TEAM, valueFrom: {fieldRef: {fieldPath: "metadata.labels['team']"}}}
      - {name: CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
      - {name: TOKEN, valueFrom: {secretKeyRef: {name: tokens, key: token}}}
      - {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: mode}}}
    envFrom:
      - {prefix: DB_, secretRef: {name: database}}
      - {configMapRef: {name: settings}}
    resources:
      requests: {cpu: 100m, memory: 64Mi, ephemeral-storage: 1Gi, example.com/gpu: 1}
      limits: {memory: 128Mi, example.com/gpu: 1}
    volumeMounts:
      - {name: scratch, mountPath: /tmp, subPath: app, mountPropagation: HostToContainer}
      - {name: settings, mountPath: /etc/app, subPathExpr: $(POD)}
    livenessProbe:
      httpGet: {path: /healthz, port: web, scheme: HTTP, httpHeaders: [{name: X-Probe, value: live}]}
      initialDelaySeconds: 5
      periodSeconds: 10
      timeoutSeconds: 2
      successThreshold: 1
      failureThreshold: 3
      terminationGracePeriodSeconds: 10
    readinessProbe: {tcpSocket: {port: 8080}, successThreshold: 2}
    startupProbe: {grpc: {port: 9090}, successThreshold: 1}
    lifecycle:
      postStart: {exec: {command: [/warm]}}
      preStop: {sleep: {seconds: 5}}
    securityContext:
      runAsUser: 1000
      runAsGroup: 1000
      privileged: false
      procMount: Default
      allowPrivilegeEscalation: false
      capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
      seccompProfile: {type: Localhost, localhostProfile: app.json}
      appArmorProfile: {type: RuntimeDefault}
  pod:
    serviceAccountName: default
    priorityClassName: system-cluster-critical
    preemptionPolicy: PreemptLowerPriority
    hostname: orders
    subdomain: shop
    hostNetwork: false
    terminationGracePeriodSeconds: 30
    restartPolicy: Always
    dnsPolicy: None
    dnsConfig: {nameservers: [10.0.0.10], searches: [example.com], options: [{name: ndots, value: "2"}]}
    hostAliases: [{ip: 10.0.0.1, hostnames: [db.example.com]}]
    imagePullSecrets: [{name: registry}]
    nodeSelector: {pool: general}
    readinessGates: [{conditionType: example.com/registered}]
    securityContext:
      runAsUser: 1000
      fsGroup: 1000
      fsGroupChangePolicy: OnRootMismatch
      supplementalGroups: [2000]
      seccompProfile: {type: RuntimeDefault}
      sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}]
    tolerations:
      - {key: spot, operator: Equal, value: "true", effect: NoExecute, tolerationSeconds: 60}
      - {operator: Exists, effect: NoSchedule}
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}, {key: spot, operator: DoesNotExist}]}]
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 10, preference: {matchExpressions: [{key: disk, operator: Exists}]}}
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              namespaces: [shop]
              labelSelector: {matchExpressions: [{key: app, operator: In, values: [orders]}]}
    topologySpreadConstraints:
      - {maxSkew: 1, minDomains: 2, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor, nodeAffinityPolicy: Honor, labelSelector: {matchLabels: {app: orders}}}
    initContainers:
      - {name: prepare, image: "prepare:1", imagePullPolicy: Always}
      - {name: proxy, image: "proxy:1", restartPolicy: Always, readinessProbe: {exec: {command: [/ready]}}}
    volumes:
      - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
      - {name: settings, configMap: {name: settings, defaultMode: 292, items: [{key: app.toml, path: app.toml, mode: 292}]}}
      - {name: tls, secret: {secretName: tls, defaultMode: 256}}
      - {name: data, persistentVolumeClaim: {claimName: data}}
      - {name: logs, hostPath: {path: /var/log, type: Directory}}
      - {name: share, nfs: {server: files.example.com, path: /share}}
      - {name: vault, csi: {driver: secrets-store.csi.k8s.io, readOnly: true}}
      - name: about
        downwardAPI:
          items:
            - {path: labels, fieldRef: {apiVersion: v1, fieldPath: metadata.labels}}
            - {path: memory, resourceFieldRef: {containerName: main, resource: limits.memory}}
      - name: token
        projected:
          sources:
            - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 3600}
            - secret: {name: tls, items: [{key: tls.crt, path: tls.crt}]}
            - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
      - name: cache
        ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 1Gi}}}}}
  deployment:
    minReadySeconds: 10
    progressDeadlineSeconds: 300
    revisionHistoryLimit: 3
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  network:
    service:
      type: LoadBalancer
      externalTrafficPolicy: Local
      internalTrafficPolicy: Cluster
      ipFamilyPolicy: SingleStack
      ipFamilies: [IPv4]
      loadBalancerSourceRanges: [10.0.0.0/8]
      sessionAffinity: ClientIP
      sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
      trafficDistribution: PreferClose
      ports:
        - {name: web, port: 80, targetPort: web, protocol: TCP, appProtocol: http}
        - {name: admin, port: 81, targetPort: 8080}
  compute:
    scale:
      min: 1
      max: 3
      metrics:
        - {type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 70}}}
        - {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: "10"}}}
      behavior:
        scaleDown: {stabilizationWindowSeconds: 300, selectPolicy: Min, policies: [{type: Percent, value: 50, periodSeconds: 60}]}
