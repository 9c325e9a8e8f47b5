version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - errorlint
    - intrange
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming
    # Imports run one way, as docs/architecture.md lays out. Of an allow and a
    # deny that both match, the longer wins. Tests may reach across.
    depguard:
      rules:
        cue:
          list-mode: lax
          files: ["!$test", "!${base-path}/schema/**", "!${base-path}/internal/bench/**"]
          deny:
            - { pkg: cuelang.org/go, desc: only schema/ works with CUE }
        vocabulary:
          list-mode: lax
          files:
            - "!$test"
            - "${base-path}/internal/{source,diag,num,unit,dice,syntax,types,limit,manifest,value,program,model}/**"
          allow:
            - github.com/gearc-dev/gearc/internal/diag$
            - github.com/gearc-dev/gearc/internal/dice$
            - github.com/gearc-dev/gearc/internal/limit$
            - github.com/gearc-dev/gearc/internal/manifest$
            - github.com/gearc-dev/gearc/internal/model$
            - github.com/gearc-dev/gearc/internal/num$
            - github.com/gearc-dev/gearc/internal/program$
            - github.com/gearc-dev/gearc/internal/source$
            - github.com/gearc-dev/gearc/internal/syntax$
            - github.com/gearc-dev/gearc/internal/types$
            - github.com/gearc-dev/gearc/internal/unit$
            - github.com/gearc-dev/gearc/internal/value$
          deny:
            - { pkg: github.com/gearc-dev/gearc, desc: the shared vocabulary imports only itself }
        below-schema:
          list-mode: lax
          files: ["!$test", "${base-path}/lang/**"]
          deny:
            - { pkg: github.com/gearc-dev/gearc/schema, desc: lang/ comes before schema/ }
        below-eval:
          list-mode: lax
          files: ["!$test", "${base-path}/{lang,schema}/**"]
          deny:
            - { pkg: github.com/gearc-dev/gearc/content, desc: lang/ and schema/ know no game }
            - { pkg: github.com/gearc-dev/gearc/eval, desc: lang/ and schema/ come before eval/ }
            - { pkg: github.com/gearc-dev/gearc/internal/sheets, desc: lang/ and schema/ come before what faces outward }
        below-lint:
          list-mode: lax
          files: ["!$test", "${base-path}/{lang,schema,content,eval}/**"]
          deny:
            - { pkg: github.com/gearc-dev/gearc/lint, desc: the compiler comes before its lints }
        core:
          list-mode: lax
          files: ["!$test", "${base-path}/{lang,schema,content,eval,lint}/**"]
          deny:
            - { pkg: github.com/gearc-dev/gearc/internal/cli, desc: the core knows nothing of what faces outward }
            - { pkg: github.com/gearc-dev/gearc/internal/diff, desc: the core knows nothing of what faces outward }
            - { pkg: github.com/gearc-dev/gearc/internal/export, desc: the core knows nothing of what faces outward }
            - { pkg: github.com/gearc-dev/gearc/internal/lsp, desc: the core knows nothing of what faces outward }
            - { pkg: github.com/gearc-dev/gearc/internal/report, desc: the core never prints }
        runtime:
          list-mode: lax
          files: ["!$test", "${base-path}/eval/bundle/**", "${base-path}/eval/internal/{build,check,run,encode,decode}/**"]
          deny:
            - { pkg: github.com/gearc-dev/gearc/schema, desc: a bundle runs without CUE }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
