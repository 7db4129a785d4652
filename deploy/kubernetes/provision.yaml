# Run to completion before each rollout. It applies migrations and makes the roles, the bucket, its keys and the streams.
apiVersion: batch/v1
kind: Job
metadata: {name: provision}
spec:
  backoffLimit: 6
  ttlSecondsAfterFinished: 600
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: provision
          image: groundline:local
          # On a store other than MinIO, drop --s3-keys and give each key the policy that `groundline s3-policy` prints.
          command: [groundline, provision, --roles, --s3-keys]
          envFrom: [{secretRef: {name: groundline-operator}}]
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
