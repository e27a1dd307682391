# make mannequin          writes assets/mannequin.glb anew
# make check-mannequin    fails if that file is not what the generator writes

.PHONY: mannequin check-mannequin

# Only the base layer is linked, because the library embeds the asset.
$(BUILD)/make-mannequin: $(call objects,$(wildcard tools/mannequin/*.c src/base/*.c src/os/*.c))
	$(LINK) $$($(PKG_CONFIG) --libs libutf8proc) -lm -pthread

$(BUILD)/mannequin.glb: $(BUILD)/make-mannequin
	$(call show,GEN)$< $@

mannequin: $(BUILD)/mannequin.glb
	@cmp -s $< assets/mannequin.glb || cp $< assets/mannequin.glb

check-mannequin: $(BUILD)/mannequin.glb
	@cmp -s $< assets/mannequin.glb || \
		{ echo "assets/mannequin.glb is not what tools/mannequin writes: run 'make mannequin'" >&2; exit 1; }
