# make install, uninstall   under PREFIX, itself under DESTDIR. LIBDIR moves the libraries.
# make dist                 build/posetty-VERSION.tar.gz, the source
# make deb                  build/posetty_VERSION_ARCH.deb
# make static               build/static/posetty, one file that needs nothing
# make check-packages       installs from each of those, and poses and renders as a user with no rights. Needs root.

.PHONY: install uninstall dist deb static check-packages

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy
VERSION := $(shell sed -n 's/.*POSETTY_VERSION "\(.*\)"/\1/p' include/posetty.h)

# The libraries take only what the API calls for, so ncurses stays out.
API := $(call objects,$(wildcard src/api/*.c))
API_PACKAGES := $(filter-out ncursesw,$(PACKAGES))
SONAME := libposetty.so.0

$(BUILD)/libposetty.so: $(API) $(LIBRARY)
	$(LINK) -shared -Wl,-soname,$(SONAME) -Wl,--exclude-libs,ALL $(call package_libs,$(API_PACKAGES)) \
		$(GIF_LIBS) $(SHARED_ZIP_LIBS) $(SHARED_AMD_LIBS) $(DRACO_LIBS) -lm -ldl -pthread

# One object, in which all other names are local and cannot clash with a program's own.
$(BUILD)/obj/posetty.o: $(API) $(LIBRARY)
	$(call show,LD)$(CC) -r -nostdlib -Wl,--force-group-allocation -o $@ $^ && \
		$(OBJCOPY) --wildcard --keep-global-symbol='posetty_*' $@

$(BUILD)/libposetty.a: $(BUILD)/obj/posetty.o
	$(ARCHIVE)

INSTALLED := $(PROGRAM) $(BUILD)/libposetty.a $(BUILD)/libposetty.so $(addprefix $(BUILD)/generated/,man bash zsh fish)
PLACE = BUILD='$(BUILD)' VERSION=$(VERSION) SONAME=$(SONAME) REQUIRES='$(API_PACKAGES)' \
	MORE_LIBS='$(GIF_LIBS) $(SHARED_ZIP_LIBS) $(SHARED_AMD_LIBS) $(if $(DRACO),-ldraco -lstdc++)' tools/package/install.sh

all: $(INSTALLED)

install: $(INSTALLED)
	@$(PLACE) install '$(DESTDIR)' '$(PREFIX)' '$(LIBDIR)'

uninstall:
	@$(PLACE) uninstall '$(DESTDIR)' '$(PREFIX)' '$(LIBDIR)'

# The copy that the tests use.
STAGE := $(abspath $(BUILD))/stage
$(BUILD)/stage/bin/posetty: $(INSTALLED) tools/package/install.sh assets/example.c
	@rm -rf '$(STAGE)' && $(PLACE) install '' '$(STAGE)' '$(STAGE)/lib' >/dev/null
$(BUILD)/tests/api/test_installed: | $(BUILD)/stage/bin/posetty

dist:
	@mkdir -p $(BUILD)
	tar czf $(BUILD)/posetty-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --exclude=__pycache__ \
		--transform 's|^|posetty-$(VERSION)/|' Makefile README.md CHANGELOG.md LICENSE pyproject.toml \
		.ci .clang-format .clang-tidy .gitignore assets docs include src tests tools

deb: $(INSTALLED)
	@command -v dpkg-shlibdeps >/dev/null || { echo "a .deb needs dpkg-dev: run 'make setup deb'" >&2; exit 1; }
	@rm -rf $(BUILD)/deb
	@$(PLACE) install '$(BUILD)/deb/root' /usr "/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)" >/dev/null
	@tools/package/deb.sh $(BUILD) $(VERSION) $(ASSIMP) $(if $(ASSIMP),$(XML)) $(MESHOPT) $(TIFF) $(FREETYPE)

# The static file shares the program's objects, but for those that tell the two apart.
STATIC_SOURCES := $(shell grep -lE '^.ifdef PT_(STATIC|ASSIMP_LIBRARY|MESHOPT_LIBRARY|TIFF_LIBRARY)' $(SOURCES))

$(BUILD)/obj/%.static.o: OPTIONAL := -DPT_STATIC $(DRACO_FLAG)
$(BUILD)/obj/%.static.o: %.c | have-packages
	$(COMPILE) $(STRICT) -c $< -o $@

$(BUILD)/static/libcjson.a:
	@CC='$(CC)' AR='$(AR)' tools/package/cjson.sh $(@D) '$(CJSON_SOURCE)'

$(BUILD)/static/posetty: $(call objects,src/cli/main.c) $(STATIC_SOURCES:%.c=$(BUILD)/obj/%.static.o) $(LIBRARY) \
		| $(BUILD)/static/libcjson.a
	$(LINK) -static -s -L$(@D) $(ZIP_LIBS) $$($(PKG_CONFIG) --static --libs $(if $(FREETYPE),freetype2) $(PACKAGES)) $(GIF_LIBS) $(AMD_LIBS) \
		$(DRACO_LIBS) -lm -pthread

static: $(BUILD)/static/posetty

check-packages: dist deb static
	+tools/package/check.sh $(BUILD) $(VERSION)
