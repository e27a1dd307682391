# make bench              runs every benchmark beside its peer, and installs the peers that are missing
# make bench BENCH=NAME   runs one. MODEL=FILE picks the character, and ROWS=TEXT the rows that contain TEXT.

.PHONY: bench bench-packages

BENCH_PACKAGES := osmesa
BENCH_OBJECTS := $(call objects,$(wildcard tools/bench/*.c))
MODEL ?= $(firstword $(wildcard ../shared/models/gltf/CesiumMan.glb) @mannequin)

bench-packages:
	@tools/setup.sh bench

$(BENCH_OBJECTS): | bench-packages

# The shell asks for the peers' libraries, because they may be installed after make has read this.
$(BUILD)/bench: $(BENCH_OBJECTS) $(LIBRARY)
	$(LINK) $$($(PKG_CONFIG) --libs $(BENCH_PACKAGES)) $(LIBS)

bench: $(BUILD)/bench
	@$< '$(MODEL)' '$(BENCH)' '$(ROWS)'
