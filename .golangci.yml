version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - asciicheck
    - bidichk
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - lll
    - makezero
    - mirror
    - modernize
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - (*os.File).Close # for files that are read; those written check it
        - (io.Closer).Close
        - fmt.Fprint # to stderr, or to a buffer whose Flush is checked
        - fmt.Fprintf
        - fmt.Fprintln
        - os.Remove
        - os.RemoveAll
    gocognit:
      min-complexity: 40
    lll:
      line-length: 130
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks: [all, -QF1001, -QF1008]
      dot-import-whitelist: &avo
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
        - github.com/mmcloughlin/avo/reg
    revive:
      enable-default-rules: true
      rules:
        - name: dot-imports
          arguments:
            - allowedPackages: *avo
  exclusions:
    rules:
      - path: _test\.go
        linters: [lll] # tables of positions and transcripts

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [outflank]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
