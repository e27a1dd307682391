# make bench              runs every benchmark beside its peer, and installs the peers that are missing
# make bench BENCH=NAME   runs one. MODEL=FILE picks the character, and ROWS=TEXT the rows that contain TEXT.

.PHONY: bench bench-packages

BENCH_PACKAGES := osmesa orocos-kdl libsixel
BENCH_OBJECTS := $(call objects,$(wildcard tools/bench/*.c) tests/support/fbx_scene.c tests/support/fbx_binary.c tests/support/capture.c) $(BUILD)/obj/tools/bench/kdl.o
KDL_LANGUAGE = -std=c++17 $$($(PKG_CONFIG) --cflags orocos-kdl eigen3 | sed 's/-I/-isystem /g')

bench-packages:
	@tools/setup.sh bench

$(BENCH_OBJECTS): | bench-packages
$(BUILD)/obj/tools/bench/fbx_file.o $(BUILD)/obj/tools/bench/clean.o: CPPFLAGS += -Itests
$(BUILD)/obj/tools/bench/sixel.o: CPPFLAGS += $$($(PKG_CONFIG) --cflags libsixel | sed 's/-I/-isystem /g')

# The shell asks for the peers' libraries, because they may be installed after make has read this.
$(BUILD)/obj/tools/bench/kdl.o: tools/bench/kdl.cpp
	$(COMPILE_CXX) $(KDL_LANGUAGE) -O2 -DNDEBUG -c $< -o $@

$(BUILD)/bench: $(BENCH_OBJECTS) $(LIBRARY)
	$(LINK) $$($(PKG_CONFIG) --libs $(BENCH_PACKAGES)) -lcholmod -lstdc++ -lutil $(LIBS)

bench: $(BUILD)/bench $(PROGRAM)
	@$(if $(filter weights film,$(or $(BENCH),weights)),tools/setup.sh blender)
	@POSETTY=$(abspath $(PROGRAM)) $< '$(MODEL)' '$(BENCH)' '$(ROWS)'

$(BUILD)/tidy/tools/bench/kdl.ok: tools/bench/kdl.cpp $(TIDY_SETTINGS)
	$(TIDY) $(KDL_LANGUAGE)

lint: $(BUILD)/tidy/tools/bench/kdl.ok
