# make python         build/python/posetty, the Python package with its own program and library. pip calls this.
# make check-python   installs the package from a wheel and from a git URL, and renders in a script and in Jupyter

.PHONY: python check-python

PYTHON_SOURCES := $(wildcard src/python/posetty/*.py) src/python/posetty/py.typed
PYTHON_PACKAGE := $(BUILD)/python/posetty

$(PYTHON_PACKAGE)/posetty: $(PYTHON_SOURCES) $(PROGRAM) $(BUILD)/libposetty.so
	$(call show,GEN)rm -rf $(@D) && mkdir -p $(@D) && cp $(PYTHON_SOURCES) $(@D) && \
		$(OBJCOPY) --strip-unneeded $(BUILD)/libposetty.so $(@D)/libposetty.so && \
		$(OBJCOPY) --strip-unneeded $(PROGRAM) $@

python: $(PYTHON_PACKAGE)/posetty

$(BUILD)/tests/python/test_package: | $(PYTHON_PACKAGE)/posetty

check-python: python
	@tools/setup.sh python
	+tools/python/check.sh $(BUILD)
