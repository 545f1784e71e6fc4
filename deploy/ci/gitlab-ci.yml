# Add this to .gitlab-ci.yml. Pin swell to the version that Argo CD runs.
swell:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - CGO_ENABLED=0 go install github.com/swell/swell/cmd/swell@main
  script:
    # Only a merged-results pipeline has the first of these.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - git fetch --depth=1 origin "$base"
    - swell check
    - swell diff --base "$base" --format markdown > swell-diff.md
    - swell diff --base "$base" --fail-on immutable
    - swell golden check
  artifacts:
    when: always
    expose_as: swell diff
    paths: [swell-diff.md]
