# The rules behind the Makefile's goals.

# Make's built-in rules are not used, and searching them takes most of the time of a build with nothing to do.
MAKEFLAGS += --no-builtin-rules
.SUFFIXES:

BUILD ?= build$(if $(SANITIZE),/$(if $(filter thread,$(SANITIZE)),threads,sanitize))
# Debugging information names sources by relative paths, so that ccache can serve a clone in another folder.
CFLAGS ?= $(if $(SANITIZE),-O1 -g1,-O2 -g) '-fdebug-prefix-map=$(CURDIR)=.'
PKG_CONFIG ?= pkg-config

# ccache is used if it is installed. `make CCACHE=` does without.
ifeq ($(origin CCACHE),undefined)
CCACHE := $(shell command -v ccache)
endif

PACKAGES := ncursesw libpng libcjson libjpeg zlib libwebp libutf8proc
package_flags = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null)))
package_libs = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)
PACKAGE_FLAGS := $(call package_flags,$(PACKAGES))

.DEFAULT_GOAL := all
include tools/collada.mk

# Optional libraries are opened by name when a file needs them. Their development packages tell the names.
library_name = $(notdir $(shell readlink "$$($(CC) -print-file-name=lib$(1).so)" 2>/dev/null))
MESHOPT := $(call library_name,meshoptimizer)
TIFF := $(call library_name,tiff)
OPTIONAL := $(if $(ASSIMP),-DPT_ASSIMP_LIBRARY='"$(ASSIMP)"') $(if $(MESHOPT),-DPT_MESHOPT_LIBRARY='"$(MESHOPT)"')
OPTIONAL += $(if $(TIFF),-DPT_TIFF_LIBRARY='"$(TIFF)"')

FREETYPE := $(call library_name,freetype)
FREETYPE_FLAGS := $(if $(FREETYPE),-DPT_FREETYPE_LIBRARY='"$(FREETYPE)"' $(call package_flags,freetype2))

# Draco has only a C++ API, so it cannot be opened by name. It is linked in with the C++ runtime, since loading the two
# as shared libraries would double the time that posetty takes to start.
archive_name = $(notdir $(filter /%,$(shell $(CXX) -print-file-name=lib$(1).a 2>/dev/null)))
DRACO := $(and $(call archive_name,stdc++),$(call archive_name,draco))
# Assimp throws with the shared C++ runtime, and aborts if it binds to parts of this copy.
HIDE_RUNTIME := -Wl,--exclude-libs,libstdc++.a,--exclude-libs,libgcc_eh.a
DRACO_LIBS := $(if $(DRACO),-l:libdraco.a -l:libstdc++.a -static-libgcc $(HIDE_RUNTIME))
DRACO_SOURCE := $(if $(DRACO),src/io/gltf/read/draco_decoder.cpp)
DRACO_FLAG := $(if $(DRACO),-DPT_DRACO_LIBRARY='"$(DRACO)"')
OPTIONAL += $(DRACO_FLAG)
CXX_LANGUAGE := -std=c++17 -fPIC -fvisibility=hidden -Isrc

# Pixels must not depend on the CPU, so a multiply and an add are never fused. The same objects go into the shared
# library, which exports only what include/posetty.h marks.
LANGUAGE = -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -fPIC -fvisibility=hidden -Isrc -Iinclude \
	$(PACKAGE_FLAGS) $(OPTIONAL)
WARNINGS := -Wall -Wextra -Wno-psabi $(if $(WERROR),-Werror)
STRICT := -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wcast-qual -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wundef -Wvla
SANITIZERS := $(if $(filter thread,$(SANITIZE)),-fsanitize=thread,$(if $(SANITIZE),-fsanitize=address \
	-fsanitize=undefined -fsanitize=float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer))
GIF_LIBS := -lgif # giflib has no pkg-config file
# SuiteSparse's AMD is small, and is linked into programs so that they start no later. Its archive is not PIC.
SHARED_AMD_LIBS := -lamd -lsuitesparseconfig
AMD_LIBS := $(if $(call archive_name,amd),-l:libamd.a -l:libsuitesparseconfig.a,$(SHARED_AMD_LIBS))
# minizip is linked in for the same reason. It must come before zlib.
SHARED_ZIP_LIBS := -lminizip -lz
ZIP_LIBS := $(if $(call archive_name,minizip),-l:libminizip.a,$(SHARED_ZIP_LIBS))
LIBS := $(ZIP_LIBS) $(call package_libs,$(PACKAGES)) $(GIF_LIBS) $(AMD_LIBS) $(DRACO_LIBS) -lm -ldl -pthread
TEST_LANGUAGE := -Itests -Itools $(call package_flags,cmocka vterm libsixel)
TEST_LIBS := $(call package_libs,cmocka vterm libsixel) -lutil

# Each of the many test programs links most of posetty, so they take the fastest linker that is installed.
TEST_LINKER := $(firstword $(foreach name,lld gold,$(if $(shell command -v ld.$(name)),-fuse-ld=$(name))))

# A file named *_kernel.c is compiled once for each instruction set: see src/os/cpu.h.
ISAS := baseline $(if $(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),avx2 avx2_wide avx512)
ISA_FLAGS_baseline := -DPT_LANES=4
ISA_FLAGS_avx2 := -DPT_LANES=8 -mavx2
ISA_FLAGS_avx2_wide := -DPT_LANES=16 -mavx2
ISA_FLAGS_avx512 := -DPT_LANES=16 -mavx512f -mavx512vl -mavx512bw -mavx512dq

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
files_in = $(sort $(shell find $(1) -name '$(2)'))
KERNELS := $(wildcard src/*/*_kernel.c)
SOURCES := $(filter-out $(KERNELS) src/cli/main.c $(if $(ASSIMP),,$(COLLADA_SOURCES)),$(call files_in,src,*.c))
LIBRARY := $(BUILD)/libinternal.a
LIBRARY_OBJECTS := $(call objects,$(SOURCES)) $(DRACO_SOURCE:%.cpp=$(BUILD)/obj/%.o) \
	$(foreach isa,$(ISAS),$(patsubst %.c,$(BUILD)/obj/%.$(isa).o,$(KERNELS)))
PROGRAM := $(BUILD)/posetty
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(call files_in,tests,test_*.c))
CHOSEN_TESTS := $(foreach test,$(TEST_PROGRAMS),$(if $(findstring $(or $(TESTS),test_),$(test)),$(test)))
PROPERTY_TESTS := $(filter $(CHOSEN_TESTS),$(patsubst %.c,$(BUILD)/%,$(shell grep -rl '^PROPERTY_TEST' tests)))
ifdef TEST_SEED
CHOSEN_TESTS := $(PROPERTY_TESTS)
endif
TEST_SUPPORT := $(BUILD)/libsupport.a
C_FILES := $(call files_in,include assets src tests tools,*.[ch]) $(call files_in,src tools,*.cpp)

show = $(if $(V),,@echo '  $(1) $@';)
COMPILE = $(call show,CC)mkdir -p $(@D) && $(CCACHE) $(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZERS) $(CPPFLAGS) \
	$(CFLAGS) -MMD -MP
COMPILE_CXX = $(call show,CXX)mkdir -p $(@D) && $(CCACHE) $(CXX) $(WARNINGS) -MMD -MP
LINK = $(call show,LD)mkdir -p $(@D) && $(CC) $(SANITIZERS) $(CFLAGS) $(LDFLAGS) -o $@ $^
ARCHIVE = $(call show,AR)rm -f $@ && $(AR) rcs $@ $^

.PHONY: all check-arm check-threads run pictures test test-seeds lint format clean have-packages always
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAM)

have-packages:
	@$(PKG_CONFIG) --exists $(PACKAGES) 2>/dev/null || \
		{ echo "posetty needs pkg-config and $(PACKAGES): run 'make setup'" >&2; exit 1; }

$(BUILD)/obj/tests/%.o: tests/%.c | have-packages
	$(COMPILE) $(TEST_LANGUAGE) -c $< -o $@

$(BUILD)/obj/%.o: %.c | have-packages
	$(COMPILE) $(STRICT) -c $< -o $@

# Without the sanitizers, as the library that it shares templates with is.
$(BUILD)/obj/src/%.o: src/%.cpp
	$(COMPILE_CXX) $(CXX_LANGUAGE) $(CPPFLAGS) -O2 $(CXXFLAGS) -c $< -o $@

define KERNEL_RULE
$$(BUILD)/obj/%.$(1).o: %.c | have-packages
	$$(COMPILE) $$(STRICT) $$(ISA_FLAGS_$(1)) -DPT_ISA=$(1) -c $$< -o $$@
endef
$(foreach isa,$(ISAS),$(eval $(call KERNEL_RULE,$(isa))))

$(call objects,src/io/builtin/mannequin.c): assets/mannequin.glb
$(call objects,src/tui/controls/key_bindings.c): assets/keys.conf

# The fallback terminfo entry, compiled, as a terminated text that the assembler finds by its name.
$(BUILD)/generated/terminfo.hex: assets/fallback.terminfo
	$(call show,TIC)mkdir -p $(@D) && entry=$$(tic -I -0 -q -Q1 $<) && printf '%s\0' "$$entry" >$@
$(call objects,src/tui/screen/fallback_terminfo.c): $(BUILD)/generated/terminfo.hex
$(call objects,src/tui/screen/fallback_terminfo.c): LANGUAGE += -Wa,-I$(BUILD)/generated

# The built-in font, under a name that the assembler finds.
FONT ?= $(firstword $(wildcard $(foreach folder,truetype/dejavu dejavu dejavu-sans-fonts TTF truetype, \
	/usr/share/fonts/$(folder)/DejaVuSans.ttf)))
$(BUILD)/generated/font.ttf: always
	@[ -f '$(FONT)' ] || \
		{ echo "posetty needs DejaVu Sans (fonts-dejavu-core): run 'make setup', or give FONT=FILE.ttf" >&2; exit 1; }
	@mkdir -p $(@D) && cmp -s '$(FONT)' $@ || cat '$(FONT)' >$@
$(call objects,src/render/text/built_in_font.c): $(BUILD)/generated/font.ttf
$(call objects,src/render/text/built_in_font.c): LANGUAGE += -Wa,-I$(BUILD)/generated

$(foreach user,src/render/text/freetype_font src/cli/help,$(BUILD)/obj/$(user).o $(BUILD)/obj/$(user).static.o \
	$(BUILD)/tidy/$(user).ok): LANGUAGE += $(FREETYPE_FLAGS)

# This file changes when an optional library comes or goes, which has its users built again.
OPTIONAL_NAMES := $(ASSIMP) $(DRACO) $(MESHOPT) $(TIFF) $(FREETYPE)
$(BUILD)/obj/optional: always
	@mkdir -p $(@D) && echo '$(OPTIONAL_NAMES)' | cmp -s - $@ || echo '$(OPTIONAL_NAMES)' >$@
$(call objects,$(shell grep -lE 'PT_(ASSIMP|DRACO|FREETYPE|MESHOPT|TIFF)_LIBRARY' $(SOURCES))): $(BUILD)/obj/optional

$(LIBRARY): $(LIBRARY_OBJECTS)
	$(ARCHIVE)

$(PROGRAM): $(call objects,src/cli/main.c) $(LIBRARY)
	$(LINK) $(LIBS)

$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))
	$(ARCHIVE)

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(LIBRARY)
	$(LINK) $(TEST_LINKER) $(TEST_LIBS) $(LIBS)

$(BUILD)/tests/io/test_no_memory: LDFLAGS += $(foreach name,malloc calloc realloc aligned_alloc,-Xlinker --wrap=$(name))

run: $(PROGRAM)
	@if [ -t 0 ] && [ -t 1 ]; then $(PROGRAM); else \
		$(PROGRAM) render -o $(BUILD)/demo.gif && \
		echo "There is no terminal to pose in, so the mannequin waves in $(BUILD)/demo.gif."; fi

# Another processor gives the same bytes, and threads do not race.
check-arm: $(PROGRAM)
	+tools/check-arm.sh $(PROGRAM) $(MODELS)

check-threads:
	@$(MAKE) SANITIZE=thread build/threads/posetty
	TSAN_OPTIONS=halt_on_error=1 tools/samples.sh build/threads/samples 'setarch -R build/threads/posetty --threads 3' $(MODELS)

STYLES := studio toon clay flat
pictures: $(PROGRAM)
	$(PROGRAM) render -s assets/teapot.txt -e 'camera 14 8' --size 360x400 -o assets/teapot.png
	$(PROGRAM) render -s assets/cheer.txt --size 360x400 -o assets/cheer.gif
	$(PROGRAM) render -s assets/throw.txt --size 480x360 -o assets/throw.gif
	$(PROGRAM) render --sheet 4 --fps 4 --size 100x100 --background '#262b33' -o $(BUILD)/sheet.png
	cp $(BUILD)/sheet.png assets
	for style in $(STYLES); do $(PROGRAM) render -s assets/teapot.txt --camera 14,8 --size 220x300 \
		--background '#d8d4cc' --style $$style -o $(BUILD)/$$style.png || exit; done
	convert $(STYLES:%=$(BUILD)/%.png) +append -strip assets/styles.png
	$(PROGRAM) render -e 'walk 0.6 1.8 2.4 3 4.6 3.2' --strobe 7 --strobe-range 0.4,5.2 --look paper \
		--size 900x340 -o assets/strobe.png
	tools/bench/plot.py docs/performance.md >assets/speed.svg
	tools/record-poser.sh $(PROGRAM) assets/poser.gif

test: all $(CHOSEN_TESTS)
	@POSETTY=$(abspath $(PROGRAM)) CC='$(CC) $(SANITIZERS)' tools/run-tests.sh $(CHOSEN_TESTS)

SEEDS ?= 30
test-seeds: $(PROGRAM) $(PROPERTY_TESTS)
	@status=0; for seed in $$(seq $(SEEDS)); do printf 'seed %s: ' $$seed; \
		TEST_SEED=$$seed POSETTY=$(abspath $(PROGRAM)) tools/run-tests.sh $(PROPERTY_TESTS) || status=1; \
	done; exit $$status

# clang-tidy leaves a stamp for each file, so that it runs in parallel and only on what changed.
TIDY = $(call show,TIDY)CC='$(CC)' tools/tidy.sh $@ $<
TIDY_SETTINGS := .clang-tidy tools/tidy.sh
$(BUILD)/tidy/%.ok: %.c $(TIDY_SETTINGS)
	$(TIDY) $(LANGUAGE) $(TEST_LANGUAGE) $(ISA_FLAGS_baseline) -DPT_ISA=baseline

$(BUILD)/tidy/%.ok: %.cpp $(TIDY_SETTINGS)
	$(TIDY) $(CXX_LANGUAGE)

PYTHON_FILES := $(call files_in,src tests tools,*.py)
.PHONY: lint-format lint-shell lint-python lint-layers
lint: lint-format lint-shell lint-python lint-layers \
	$(patsubst %,$(BUILD)/tidy/%.ok,$(basename $(filter %.c,$(C_FILES)) $(DRACO_SOURCE)))

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-shell:
	shellcheck .ci/run $(wildcard tools/*.sh tools/*/*.sh tests/*/*.sh)

lint-python:
	mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_FILES)
	flake8 --max-line-length 120 $(PYTHON_FILES)

lint-layers:
	tools/check-layers.sh

format:
	@clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD)

# Each tool with a program of its own brings its goals.
include $(wildcard tools/*/rules.mk)
-include $(shell find $(BUILD)/obj $(BUILD)/tidy -name '*.d' 2>/dev/null)
