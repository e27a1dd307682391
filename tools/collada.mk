# Collada needs Assimp and libxml2, which are opened by name when a file needs them. `make ASSIMP=` leaves it out.
#
# Assimp changes its structures within one soname. So the headers, the library and the version that the program
# checks for when it runs all come from one assimp.pc, which PKG_CONFIG_PATH chooses.
package_variable = $(shell $(PKG_CONFIG) --variable=$(2) $(1) 2>/dev/null)

# The soname of library $(2) of package $(1), with its folder unless the compiler finds that same file.
package_library = $(shell file='$(call package_variable,$(1),libdir)/lib$(2).so'; \
	name=$$(objdump -p "$$file" 2>/dev/null | awk '$$1 == "SONAME" { print $$2 }'); \
	[ -z "$$name" ] || [ "$$file" -ef "$$($(CC) -print-file-name=lib$(2).so)" ] || name=$${file%/*}/$$name; \
	echo "$$name")

XML := $(call package_library,libxml-2.0,xml2)
ASSIMP := $(if $(XML),$(call package_library,assimp,assimp))
ASSIMP_VERSION := $(basename $(shell $(PKG_CONFIG) --modversion assimp 2>/dev/null))
COLLADA_SOURCES := $(filter-out src/io/collada/collada.c,$(wildcard src/io/collada/*.c))
COLLADA_OBJECTS := $(COLLADA_SOURCES:%.c=$(BUILD)/obj/%.o)
COLLADA_FLAGS := $(call package_flags,libxml-2.0 assimp) -DPT_XML_LIBRARY='"$(XML)"' \
	-DPT_ASSIMP_VERSION='"$(ASSIMP_VERSION)"'

# Only these see the folders, which may hold other versions of other libraries' headers too.
$(COLLADA_OBJECTS) $(COLLADA_SOURCES:%.c=$(BUILD)/tidy/%.ok): PACKAGE_FLAGS += $(COLLADA_FLAGS)
$(COLLADA_OBJECTS): $(BUILD)/obj/collada
$(BUILD)/obj/tests/support/collada_fixture.o $(BUILD)/tidy/tests/support/collada_fixture.ok: \
	PACKAGE_FLAGS += -DPT_XML_LIBRARY='"$(XML)"'

# This file changes with the libraries, which has the reader built again. CPPFLAGS or CPATH can hide the headers.
$(BUILD)/obj/collada: always
	@wanted='$(call package_variable,assimp,includedir)/assimp/scene.h'; \
	found=$$($(CC) $(COLLADA_FLAGS) $(CPPFLAGS) $(CFLAGS) -M -include assimp/scene.h -xc /dev/null | \
		grep -o '[^ ]*/assimp/scene\.h' | sort -u); \
	[ "$$found" -ef "$$wanted" ] || { echo "the compiler finds $$found, but $(ASSIMP) goes with $$wanted:" \
		"choose an Assimp with PKG_CONFIG_PATH" >&2; exit 1; }
	@mkdir -p $(@D) && echo $(ASSIMP) $(COLLADA_FLAGS) >$@.new && { cmp -s $@.new $@ || cp $@.new $@; }
