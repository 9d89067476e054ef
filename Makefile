# The version is the latest tag, or the commit. Outside git the program says "devel".
VERSION ?= $(patsubst v%,%,$(shell git describe --tags --always --dirty 2>/dev/null || echo devel))
TARGETS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

LINTER_VERSION = v2.15.0
LINTER ?= $(CURDIR)/bin/golangci-lint-$(LINTER_VERSION)/golangci-lint

# Without cgo the binary is static, and runs on any system of its kind.
export CGO_ENABLED = 0

BUILD_FLAGS = -trimpath -ldflags '-w -X main.release=$(VERSION)'
SHA256SUM = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

.PHONY: build test test-emulated lint generate profile install dist clean

build:
	go build $(BUILD_FLAGS) -o bin/ ./cmd/outflank

test:
	go test ./...

# test-emulated needs qemu-user. It tries arm64, and an amd64 CPU without AVX2.
test-emulated: build
	GOARCH=arm64 go test -short -exec qemu-aarch64 ./book/... ./engine/... ./eval/...
	qemu-x86_64 -cpu Nehalem bin/outflank --version | grep plain
	qemu-x86_64 -cpu Nehalem bin/outflank solve --variant anti tests/testdata/expected/anti-8x8.obf

lint: $(LINTER)
	go vet ./...
	$(LINTER) run ./...
	cd gen && go vet ./... && $(LINTER) run ./...

# The linter is installed by version, which keeps its dependencies out of go.mod.
$(LINTER):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

generate:
	cd gen && go run .

# profile renews the profile that the compiler optimises by. Plain kernels have the most to gain.
profile: build
	bin/outflank bench --cpuprofile bin/best.prof
	OUTFLANK_CPU=plain bin/outflank bench --cpuprofile bin/plain.prof
	bin/outflank bench --size 10 --cpuprofile bin/wide.prof
	go tool pprof -proto bin/*.prof > cmd/outflank/default.pgo

install:
	go install $(BUILD_FLAGS) ./cmd/outflank

# dist leaves an archive for each of TARGETS, and their checksums, in dist/.
dist:
	rm -rf dist
	$(MAKE) $(TARGETS:%=archive-%)
	cd dist && $(SHA256SUM) outflank-* > SHA256SUMS

archive-%: NAME = outflank-$(VERSION)-$*
archive-%:
	GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) \
		go build -trimpath -ldflags '-s -w -X main.release=$(VERSION)' -o dist/$(NAME)/ ./cmd/outflank
	cp -R LICENSE $(wildcard *.md) docs dist/$(NAME)/
	cd dist && $(if $(filter windows-%,$*),zip -qr $(NAME).zip,tar -czf $(NAME).tar.gz) $(NAME)
	rm -r dist/$(NAME)

clean:
	rm -rf bin dist
