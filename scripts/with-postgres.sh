#!/usr/bin/env bash
# Runs a command with GRANTLINE_TEST_DATABASE_URL naming a throwaway PostgreSQL on a free loopback port.
set -euo pipefail

find_initdb() {
  command -v initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1 || true
}

if [[ -z "$(find_initdb)" ]]; then
  if [[ $EUID -ne 0 ]] || ! command -v apt-get >/dev/null; then
    echo "Install PostgreSQL and put its initdb on PATH." >&2
    exit 1
  fi
  echo "Installing PostgreSQL from Debian"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql >/dev/null
fi
bin=$(dirname "$(find_initdb)")

folder=$(mktemp -d)
as_owner=()
# PostgreSQL refuses to run as root.
if [[ $EUID -eq 0 ]]; then
  chown nobody "$folder"
  as_owner=(runuser -u nobody --)
fi
postgres() { (cd "$folder" && "${as_owner[@]}" "$bin/$1" --pgdata data "${@:2}" >/dev/null); }
trap 'postgres pg_ctl stop --mode immediate || true; rm -rf "$folder"' EXIT

port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => (console.log(String(s.address().port)), s.close()))")
password=$(node -p 'crypto.randomUUID()')
echo "$password" >"$folder/password"
[[ $EUID -ne 0 ]] || chown nobody "$folder/password"
# A linguistic collation, as most servers have, so that the tests notice anything that depends on it.
postgres initdb --username grantline --pwfile password --auth scram-sha-256 --encoding UTF8 --no-sync \
  --locale C --locale-provider icu --icu-locale en-US
postgres pg_ctl start --wait --log log \
  --options "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"

GRANTLINE_TEST_DATABASE_URL="postgresql://grantline:$password@127.0.0.1:$port/postgres" "$@"
