.PHONY: run test lint reference animation compat gridpuzzle bench soak long-runs try-image try-install heuristics glyphs word-pairs

CARGO ?= cargo
PUZZLEHAND = $(CARGO) run --release --locked --quiet --
LOGIC_DATA = ../shared/data/logic
FIRST_RELEASE = d6ffc53
BENCHES = peers solve farm cost logic words gumball ledger

# Installs what is missing, builds, and plays two rounds of each game in the arcade.
# The deals are fixed, since a cryptogram that is in doubt is left unsolved. A whole game of 2048 would take a minute.
run:
	scripts/install.sh build chrome shell
	PUZZLEHAND_ARCADE_GOAL_TILE=128 $(CARGO) run --profile quick --locked -- play --rounds 2 --seed 1

# The unit tests take longer to optimise than to run.
# Browser tests wait much of the time, so three at once keep two cores busy.
test:
	scripts/install.sh build chrome shell firefox grid axe net
	$(CARGO) test --locked --lib --config profile.dev.opt-level=0
	RUST_TEST_THREADS=3 $(CARGO) test --locked --test program
	$(CARGO) test --locked --doc

# NODE_PATH lets Debian's ESLint run on a Node.js that is not Debian's.
lint:
	scripts/install.sh build lint
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets --all-features -- -D warnings
	NODE_PATH=/usr/share/nodejs eslint --max-warnings 0 --format unix src
	tsc --project jsconfig.json
	target/linters/bin/ruff check --no-cache benches training
	target/linters/bin/ruff format --no-cache --check --line-length 120 benches training
	target/linters/bin/mypy --strict --ignore-missing-imports --cache-dir target/linters/cache benches/peers training
	shellcheck .ci/run scripts/*.sh training/*.sh
	scripts/check-deploy.sh

# Writes the manual's lists of flags and settings.
reference:
	WRITE_REFERENCE=1 $(CARGO) test --locked --lib --config profile.dev.opt-level=0 the_reference_is_current

# Records the README's animation.
animation:
	scripts/install.sh build chrome recorder
	$(CARGO) build --profile quick --locked
	scripts/record.sh target/quick/puzzlehand docs/playing.gif

# Checks that a program written against the first release still compiles.
compat:
	scripts/install.sh build compat
	target/compat/bin/cargo-semver-checks semver-checks --default-features --release-type minor --baseline-rev $(FIRST_RELEASE)

# Plays all 274 GridPuzzle puzzles in Chromium, which takes about a quarter of an hour.
gridpuzzle:
	scripts/install.sh build chrome shell
	PUZZLEHAND_DATA_DIR=target/gridpuzzle $(PUZZLEHAND) play logic --corpus $(LOGIC_DATA)/gridpuzzle.jsonl

# Our code beside each peer, and then the other figures of docs/internals/performance.md. `make bench BENCHES=peers` runs a part.
bench: $(if $(filter cost,$(BENCHES)),target/first-release/puzzlehand)
	scripts/install.sh build chrome shell firefox net peers
	for bench in $(BENCHES); do $(CARGO) bench --locked --bench $$bench || exit; done

# It is built in our own target folder, so that the dependencies are built once.
target/first-release/puzzlehand:
	mkdir -p $(@D)/source
	git archive $(FIRST_RELEASE) | tar -x -C $(@D)/source
	$(CARGO) build --release --locked --manifest-path $(@D)/source/Cargo.toml --target-dir target
	cp target/release/puzzlehand $@

# The endurance tests, which `make test` leaves out.
soak:
	scripts/install.sh build chrome shell
	$(CARGO) test --release --locked --test program -- --ignored --nocapture --test-threads 1 endurance:: troubles::

# Hundreds of rounds of each game, and the tests in Firefox that `make test` has no time for. About three hours.
long-runs:
	scripts/install.sh build chrome shell firefox net
	$(CARGO) test --release --locked --test program -- --ignored --nocapture --test-threads 1 long_run
	$(CARGO) test --release --locked --lib -- --ignored --nocapture --test-threads 1 long_run

# Runs the Dockerfile's runtime stage without a container engine. Needs root or sudo.
try-image:
	scripts/install.sh build image
	$(CARGO) build --release --locked
	scripts/try-image.sh target/release/puzzlehand

# Installs from Git and from the packaged crate, and plays every game with each in an empty folder.
try-install:
	scripts/install.sh build chrome shell
	scripts/try-install.sh

# Rebuilds the shipped heuristics/learned.toml.
heuristics:
	$(PUZZLEHAND) learn $(LOGIC_DATA)/*.jsonl --no-adopt --out heuristics/learned.toml

# Trains the classifiers of letters and digits again, on fonts from Debian's packages. About half an hour.
glyphs:
	training/fetch-fonts.sh target/fonts
	for signs in letters digits; do \
		$(CARGO) run --release --locked --features training --example train-glyphs -- \
			$$signs target/fonts src/vision/glyphs/$$signs.bin || exit; \
	done

# Derives the words and pairs that solve cryptograms, from CMU Sphinx's model in Debian's package.
word-pairs:
	mkdir -p target/sphinx
	cd target/sphinx && rm -f ./*.deb && apt-get download pocketsphinx-en-us && dpkg-deb --extract ./*.deb .
	python3 training/word_pairs.py target/sphinx/usr/share/pocketsphinx/model/en-us/en-us.lm.bin src/puzzles/cryptograms/english.bin
