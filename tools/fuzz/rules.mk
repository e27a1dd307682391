# make fuzz               runs libFuzzer on our parsers under ASan and UBSan, for FUZZ_SECONDS each
# make fuzz FUZZ='a b'    runs those. What it learns, and any finding, stays in build/fuzz.

FUZZ ?= gltf fbx document bvh md5 obj extract npy npz pickle torch skeleton picture map script terminal
FUZZ_SECONDS ?= 600

.PHONY: fuzz fuzzer

$(BUILD)/fuzzer: $(call objects,tools/fuzz/fuzz.c) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $(LIBS)

fuzzer:
	@tools/setup.sh fuzz
	@$(MAKE) SANITIZE=1 BUILD=build/fuzz CC=clang CFLAGS='-O1 -g -fsanitize=fuzzer-no-link' build/fuzz/fuzzer

fuzz: $(addprefix fuzz-,$(FUZZ))

fuzz-%: fuzzer $(PROGRAM)
	@tools/fuzz/run.sh $(abspath $(PROGRAM)) $(abspath build/fuzz) $* $(FUZZ_SECONDS)
