# make                    build/posetty, the libraries, the man page and the completions
# make setup run          install what is missing, build, and open the mannequin
# make setup test         the same, then the tests. TESTS=WORD runs the programs with WORD in their path.
# make test-seeds         the property tests alone, on seeds 1 to SEEDS (30). TEST_SEED=N make test repeats one.
# make lint, bench        static checks; benchmarks beside the peers
# make fuzz               libFuzzer on every parser; see tools/fuzz/rules.mk
# make check-arm          the same bytes from aarch64, under qemu. MODELS=FILES adds models.
# make check-threads      the same outputs under ThreadSanitizer
# make check-python       the Python package, installed by pip, in a script and in Jupyter
# make pictures           the manual's rendered pictures
# make install, uninstall, dist, deb, static      see tools/package/rules.mk
# SANITIZE=1 builds in build/sanitize under ASan and UBSan. WERROR=1 makes warnings errors.

MAKEFLAGS += --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || echo 2)
endif

ifeq ($(filter setup,$(MAKECMDGOALS)),)
ifeq ($(and $(filter clean uninstall,$(MAKECMDGOALS)),$(word 2,$(MAKECMDGOALS))),)
include tools/build.mk
else
# A goal that removes files must not run beside others, so each gets a make of its own.
.PHONY: in-turn $(MAKECMDGOALS)
in-turn:
	@for goal in $(MAKECMDGOALS); do $(MAKE) $$goal || exit; done
$(MAKECMDGOALS): in-turn
	@:
endif
else
# Make would ask pkg-config before setup has installed it, so a second make takes the other goals.
LATER_GOALS := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup after-setup $(LATER_GOALS)
setup:
	@tools/setup.sh build $(filter test lint bench deb static,$(LATER_GOALS))
ifneq ($(LATER_GOALS),)
after-setup: setup
	@$(MAKE) $(LATER_GOALS)
$(LATER_GOALS): after-setup
	@:
endif
endif
