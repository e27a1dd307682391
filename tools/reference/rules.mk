# make reference          writes docs/reference.md
# make check-reference    fails if that is out of date

.PHONY: reference check-reference

$(BUILD)/reference: $(call objects,$(wildcard tools/reference/*.c)) $(LIBRARY)
	$(LINK) $(LIBS)

reference: $(BUILD)/reference
	$< markdown >docs/reference.md

check-reference: $(BUILD)/reference
	@$< markdown | diff docs/reference.md - || { echo "docs/reference.md is out of date: run 'make reference'" >&2; exit 1; }

# The man page and the shells' completions.
$(BUILD)/generated/%: $(BUILD)/reference
	$(call show,GEN)mkdir -p $(@D) && $< $* >$@
