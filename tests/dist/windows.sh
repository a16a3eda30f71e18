#!/bin/sh
# Usage: windows.sh LINUX_BINARY EXE
# Runs dflint.exe under Wine, and holds it to what the Linux program does.
set -eu

linux=$(realpath "$1") exe=$(realpath "$2")
top=$(realpath "$(dirname "$0")/../..")
mingw=${MINGW:-x86_64-w64-mingw32}
# Without Mono and Gecko, Wine has nothing to download.
export WINEPREFIX="$top/build/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
mkdir -p "$WINEPREFIX"
work=$(realpath "$(mktemp -d)")
trap 'wineserver -k || true; rm -rf "$work"' EXIT
cd "$work"
wineserver -p60 || true
wine wineboot >/dev/null 2>&1
drive_path="Z:$(printf %s "$work" | tr / '\\')"

failures=0
check() {
    title=$1
    shift
    "$@" && return
    printf "FAILED on Windows: %s\n" "$title" >&2
    head -n 5 "$work/out" "$work/errors" >&2
    failures=$((failures + 1))
}
windows() {
    status=0
    wine "$exe" "$@" >"$work/out" 2>"$work/errors" || status=$?
}
# Whether the last run gave the output and status that Linux gives for these arguments.
as_linux() {
    expected=0
    "$linux" "$@" >"$work/expected" 2>/dev/null || expected=$?
    [ -s "$work/expected" ] && cmp "$work/expected" "$work/out" && [ $status = $expected ]
}
same() {
    windows "$@"
    check "dflint $*" as_linux "$@"
}
says() { grep -qF -- "$1" "$work/out" "$work/errors"; }
never_says() { ! says "$1"; }
copy() { mkdir -p "$(dirname "$1")" && cp -R "$top/corpus/demo" "$1"; }

imports=$("$mingw-objdump" -p "$exe" | sed -n 's/.*DLL Name: //p' | sort | xargs)
touch out errors
check "imports $imports" [ "$imports" = "ADVAPI32.dll KERNEL32.dll SHELL32.dll msvcrt.dll" ]

cp -R "$top/corpus" corpus
for format in json full sarif; do same check corpus --select all --format $format; done
same check corpus --diff --unsafe-fixes
same rule sort-before-join
same graph corpus/demo/dataflow/Orders.json --format svg

# Spellings of a path
name='Données 数据 🙂'
copy "$name"
long=$(printf '%0100d/%0100d/%0100d' 1 2 3)
copy "$long"
same check "$name" "$long" --format json
for spelling in ".\\$name\\" ".\\$name\"" "$drive_path\\$name" "\\\\?\\$drive_path\\$name" "Z:$name"; do
    windows check "$spelling" --format json
    check "the path $spelling" as_linux check "$name" --format json
done
cd "$name/dataflow"
same check --format json
same check .. --format json
same check Orders.json ../pipeline --format json
cd "$work"
windows check 'CORPUS\Demo\DATAFLOW\orders.JSON' corpus/demo/dataflow/Orders.json --format json
check "another case" as_linux check corpus/demo/dataflow/Orders.json --format json
windows check 'corpus\d*\dataflow\s*.jso?' --format json
check "wildcards" as_linux check corpus/demo/dataflow/S*.json --format json
windows check 'corpus\*.nothing'
check "a wildcard without a match" says 'nothing matches corpus/*.nothing'
windows check 'no\such'
check "a missing path" says 'no/such: No such file or directory'
mkdir -p "$WINEPREFIX/dosdevices/unc/server"
ln -sfn "$work" "$WINEPREFIX/dosdevices/unc/server/share"
windows check '\\server\share\corpus\demo' --format concise
check "a network path" says '//server/share/corpus/demo/dataflow/Orders.json:'
mkdir linking
ln -s ../corpus/demo linking/link
windows check linking
check "a link is not followed" says 'skipped linking/link, a link to a folder'

# Fixes, in each encoding
for side in ours theirs; do
    copy "$side/$name"
    copy "$side/$long"
    for encoding in UTF-16LE UTF-16BE; do
        copy $side/$encoding
        { printf '\357\273\277' && sed 's/$/\r/; s/ByCustomer/Größe𝒳/g' corpus/demo/dataflow/Orders.json; } |
            iconv -f UTF-8 -t $encoding >$side/$encoding/dataflow/Orders.json
    done
    printf '\377\376{\0\n\0 \0\0\330}\0' >$side/UTF-16LE/dataflow/Half.json
    printf '\376\377\0{\0' >$side/UTF-16BE/dataflow/Odd.json
done
same check ours --format json
windows check ours --fix --unsafe-fixes
"$linux" check theirs --fix --unsafe-fixes >/dev/null 2>&1 || true
check "fixed bytes" diff -rq ours theirs
check "something was fixed" [ -n "$(diff -rq corpus/demo "ours/$name")" ]

copy marked
wine attrib +r 'marked\dataflow\Orders.json' >/dev/null 2>&1
wine attrib +h 'marked\dataflow\StoreRanking.json' >/dev/null 2>&1
copy marked/archive
wine attrib +h 'marked\archive' >/dev/null 2>&1
windows check marked --fix --unsafe-fixes
check "a hidden folder is passed over" diff -rq marked/archive corpus/demo
check "a hidden file is fixed" cmp marked/dataflow/StoreRanking.json "theirs/$name/dataflow/StoreRanking.json"
check "a read-only file is refused" says 'it is read-only'
check "a read-only file is kept" cmp marked/dataflow/Orders.json corpus/demo/dataflow/Orders.json
wine attrib 'marked\dataflow\StoreRanking.json' >out 2>errors
check "a hidden file stays hidden" grep -q '^[A-Z ]*H[A-Z ]* Z:' out

# Config and baseline
copy "set/$name"
cat >set/.dflint.json <<'END'
{"select": ["all"], "exclude": ["**/PIPELINE/Morning*"],
 "rules": {"naming": {"dataflow": "^(Sales|Größe)[[:alpha:]]{2,9}$"}},
 "overrides": [{"files": ["Données 数据*/dataflow/Ord?rs.json"], "ignore": ["sort-before-join"]}]}
END
same check set --format json
check "the pattern applies" says '"naming"'
check "the glob applies" never_says '"sort-before-join"'
windows check set --config '.\set\.dflint.json' --format json
check "--config" as_linux check set --format json
windows baseline set --output "set\\$name\\ours.baseline"
"$linux" baseline set --output "set/$name/theirs.baseline" >/dev/null 2>&1
check "baseline bytes" cmp "set/$name/ours.baseline" "set/$name/theirs.baseline"
windows check SET --baseline "$drive_path\\set\\$name\\theirs.baseline" --format json
check "the baseline applies" [ "$status $(cat out)" = "0 []" ]
"$linux" baseline set --output outer.baseline >/dev/null 2>&1
sed 's|"factory": "set|"factory": "SET|' outer.baseline >capitals.baseline
check "a factory is respelt" grep -q '"SET' capitals.baseline
windows check set --baseline capitals.baseline --format json
check "a factory's case does not count" [ "$status $(cat out)" = "0 []" ]
pattern() { printf '{"select": ["naming"], "rules": {"naming": {"dataflow": "%s"}}}' "$1" >pattern.json; }
for accepted in '^[^é]{6}$' '[](?[:digit:]|*]|^O' '\\(?Sales'; do
    pattern "$accepted"
    same check corpus/demo --config pattern.json --format json
done
for refused in '*s' '(?i)orders' '[a]|+'; do
    pattern "$refused"
    windows check corpus/demo --config pattern.json
    check "the pattern $refused" says 'nothing before it to repeat'
done

# Standard input
piped=ours/UTF-16LE/dataflow/Orders.json
windows check - --stdin-filename 'corpus\demo\dataflow\Orders.json' --format json <$piped
check "standard input" as_linux check - --stdin-filename corpus/demo/dataflow/Orders.json --format json <$piped

# Git
for factory in kept ignored tracked; do copy "repository/$factory"; done
git init -q repository
git -C repository add tracked
printf 'ignored/\r\n/tracked\r\n' >repository/.gitignore
same check repository --format json
check "ignored files are skipped" never_says repository/ignored
check "tracked files are not" says repository/tracked
mkdir tools
"$mingw-gcc" -o tools/git.exe "$top/tests/dist/fake_git.c"
cp tools/git.exe .
WINEPATH=. windows check corpus/demo --base main
check "git.exe in the current folder is not run" says 'it is not in any folder on PATH'
WINEPATH="$drive_path\\tools" windows check corpus/demo --base 'a \"b" c\'
check "git's arguments" says '[a \"b" c\]'

# The language server
message() { printf 'Content-Length: %d\r\n\r\n%s' "$(printf %s "$1" | wc -c)" "$1"; }
exchange() {
    text=$(sed 's/[\\"]/\\&/g; s/\t/\\t/g; s/$/\\r\\n/' corpus/demo/dataflow/Orders.json | tr -d '\n')
    message '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
    message '{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":
        {"uri":"'"$1"'","languageId":"json","version":1,"text":"'"$text"'"}}}'
    message '{"jsonrpc":"2.0","id":2,"method":"shutdown"}'
    message '{"jsonrpc":"2.0","method":"exit"}'
}
uri="file:///z%3A$work/Donn%C3%A9es%20%E6%95%B0%E6%8D%AE%20%F0%9F%99%82/dataflow/Orders.json"
exchange "$uri" >requests
windows server <requests
check "the server ends well" [ $status = 0 ]
check "the server answers by the editor's URI" says "$uri"
check "the server reports" says sort-before-join
check "the server's line ends" [ "$(head -n 2 out | tr -cd '\r' | wc -c)" = 2 ]

[ $failures = 0 ] && echo "dflint.exe passed under Wine."
