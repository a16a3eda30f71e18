#!/usr/bin/env bash
# Usage: bench.sh DFLINT STATIC_DFLINT EDITOR_BENCH SCRATCH [CORPUS [SMALL_FACTORY]]
# Times each interface with hyperfine and prints ratios from this one run. docs/speed.md explains them.
set -euo pipefail
here=$(dirname "$0")
dflint=$1 static=$2 editor_bench=$3 scratch=$4 corpus=${5:-} small=${6:-}
rm -rf "$scratch"
# A repository of its own, or Git would ignore all that is in it.
git init -q "$scratch"

if [ -z "$corpus" ]; then
    corpus=$scratch/corpus
    sh "$here/multiply.sh" corpus/demo 80 "$corpus/large"
    for n in $(seq 30); do sh "$here/multiply.sh" corpus/clean 10 "$corpus/small$n"; done
fi

# Factory roots by number of files.
roots=$(find "$corpus" -ipath '*/dataflow/*.json' -o -ipath '*/pipeline/*.json' -o -ipath '*/dataset/*.json' |
    sed 's|/[^/]*/[^/]*$||' | sort | uniq -c | sort -rn | sed 's/^ *[0-9]* //')
largest=$(sed -n 1p <<<"$roots")
small=${small:-$(sed -n 1,4p <<<"$roots" | tail -n 1)}
flow=$(find "$largest" -ipath '*/dataflow/*.json' -printf '%s %p\n' | sort -rn | sed -n '1s/^[0-9]* //p')

# Sets the array `ms` to each command's median time. The commands take turns in five rounds, so that
# a busy spell of the machine falls on all of them.
measure() {
    local runs=$1
    shift
    for round in 1 2 3 4 5; do
        hyperfine -N -i --warmup 1 --runs "$runs" --export-json "$scratch/times$round.json" "$@" >/dev/null 2>&1
    done
    mapfile -t ms < <(jq -s 'map(.results | map(.times)) | transpose[] | add | sort | .[length / 2 | floor] * 1000' \
        "$scratch"/times?.json)
}

row() {
    awk -v what="$1" -v ours="$2" -v against="$3" -v theirs="$4" -v unit="${5:-ms}" 'BEGIN {
        printf "%-34s %8.1f %s %6.2f x %s (%.1f %s)\n", what, ours, unit, ours / theirs, against, theirs, unit }'
}

peak_megabytes() {
    env time -f %M -o "$scratch/peak" "$dflint" check "$1" >/dev/null || true
    echo $(($(tail -n 1 "$scratch/peak") / 1024))
}

check="'$dflint' check"
search="rg -uuu -c zzqqzz"
echo "Largest factory: $(basename "$largest"). Small factory: $(basename "$small")."

find "$corpus" -name '*.json' -print0 >"$scratch/files"
measure 4 "$check '$corpus'" "xargs -0 -a '$scratch/files' jq empty" "$search '$corpus'" \
    "'$static' check '$corpus'"
row "all of the corpus" "${ms[0]}" "jq empty" "${ms[1]}"
row "all of the corpus" "${ms[0]}" ripgrep "${ms[2]}"
row "the released Linux program" "${ms[3]}" "the normal build" "${ms[0]}"
printf '%-34s %8d MB\n' "peak memory on the corpus" "$(peak_megabytes "$corpus")"
while IFS= read -r root; do
    kilobytes=$(du -sk --exclude=.git "$root" | cut -f1)
    if ((kilobytes > 5 * 1024)); then
        row "peak memory, $(basename "$root" | cut -c1-21)" "$(peak_megabytes "$root")" \
            "its size on disk" "$(jq -n "$kilobytes / 1024")" MB
    fi
done <<<"$roots"

measure 40 "$check '$small'" "$search '$small'"
row "small factory" "${ms[0]}" ripgrep "${ms[1]}"

# In a repository of its own, with a fixed copy to compare with.
repository=$scratch/repository
cp -r "$largest" "$repository"
chmod -R u+w "$repository"
cp -r "$repository" "$scratch/fixed"
$dflint check "$scratch/fixed" --fix --fail-on never >/dev/null
git -C "$repository" init -q
git -C "$repository" add -A
git -C "$repository" -c user.name=bench -c user.email=bench@example.invalid commit -qm start
git -C "$repository" gc -q
# One flow differs from the revision, as in a pull request.
sed -i 's/allowSchemaDrift: true/allowSchemaDrift: false/' "$repository/${flow#"$largest"/}"
git -C "$repository" diff --quiet && echo "warning: the largest flow could not be changed"
measure 8 "$check '$repository'" "$check '$repository/${flow#"$largest"/}'" "$check '$repository' --diff" \
    "$check '$repository' --diff --unsafe-fixes" "$check '$repository' --base HEAD" \
    "'$dflint' diff '$repository' '$scratch/fixed'" "$check '$repository' --format sarif" \
    "$check '$repository' --format html" "'$dflint' diff --base HEAD '$repository'"
plain="plain check"
row "its largest flow, named" "${ms[1]}" "$plain" "${ms[0]}"
row "--fix without writing" "${ms[2]}" "$plain" "${ms[0]}"
row "--unsafe-fixes without writing" "${ms[3]}" "$plain" "${ms[0]}"
row "--base" "${ms[4]}" "$plain" "${ms[0]}"
row "diff against a fixed copy" "${ms[5]}" "$plain" "${ms[0]}"
row "diff --base" "${ms[8]}" "$plain" "${ms[0]}"
row "SARIF" "${ms[6]}" "$plain" "${ms[0]}"
row "HTML" "${ms[7]}" "$plain" "${ms[0]}"
git -C "$repository" add -A
measure 8 "$check '$repository'" "env -C '$repository' $check --staged"
row "--staged, as a hook runs" "${ms[1]}" "$plain" "${ms[0]}"
# The first linked service, whose data reaches far.
target=$(basename "$(find "$largest" -ipath '*/linkedService/*.json' | sort | sed -n 1p)" .json)
measure 8 "$check '$repository'" "'$dflint' impact '$target' '$repository'" \
    "'$dflint' cost '$repository'"
row "impact" "${ms[1]}" "$plain" "${ms[0]}"
row "cost" "${ms[2]}" "$plain" "${ms[0]}"

json_bytes() {
    find "$1" -mindepth 2 -maxdepth 2 -name '*.json' -printf '%s\n' | awk '{ sum += $1 } END { printf "%d\n", sum }'
}

# The large case has a fixed size whatever the corpus, since a factory is in memory whole. It
# multiplies the largest factory that fits five times into a tenth of that size.
large_bytes=300000000
seed=corpus/demo
while IFS= read -r root; do
    if (($(json_bytes "$root") <= large_bytes / 50)); then
        seed=$root
        break
    fi
done <<<"$roots"
seed_bytes=$(json_bytes "$seed")
copies=$(((large_bytes / 10 + seed_bytes / 2) / seed_bytes))
sh "$here/multiply.sh" "$seed" $copies "$scratch/times-1"
sh "$here/multiply.sh" "$seed" $((10 * copies)) "$scratch/times-10"
sync
measure 1 "$check '$scratch/times-1'" "$check '$scratch/times-10'"
what="one factory of $(($(json_bytes "$scratch/times-10") / 1000000)) MB"
row "$what" "${ms[1]}" "ten times a tenth of it" "$(jq -n "${ms[0]} * 10")"
row "$what" "$(peak_megabytes "$scratch/times-10")" "ten times a tenth of it" \
    $((10 * $(peak_megabytes "$scratch/times-1"))) MB
rm -rf "$scratch"/times-*

echo
DFLINT=$dflint $editor_bench "$flow"
