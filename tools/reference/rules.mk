# make reference          writes docs/reference.md
# make check-reference    fails if that is out of date

.PHONY: reference check-reference

$(BUILD)/reference: $(call objects,tools/reference/reference.c) $(LIBRARY)
	$(LINK) $(LIBS)

reference: $(BUILD)/reference
	$< >docs/reference.md

check-reference: $(BUILD)/reference
	@$< | diff docs/reference.md - || { echo "docs/reference.md is out of date: run 'make reference'" >&2; exit 1; }
