#!/bin/sh
# An SSH server for the tests, which installs no service and touches no account.
# usage: sshd.sh unpack      puts Debian's sshd into build/sshd, unless the machine has one
#        sshd.sh serve PORT  serves the user "tester" on 127.0.0.1, whose home is the current folder, with bin in the path;
#                            the client's user_key and known_hosts go into the folder above
set -eu
unpacked=$(cd "$(dirname "$0")/.." && pwd)/build/sshd

unpack() (
    [ ! -x /usr/sbin/sshd ] && [ ! -x "$unpacked/usr/sbin/sshd" ] || exit 0
    echo "sshd.sh: unpacking openssh-server into $unpacked" >&2
    mkdir -p "$unpacked"
    cd "$unpacked"
    apt-cache show openssh-server >/dev/null 2>&1 || apt-get update -qq
    libraries=$(apt-cache depends openssh-server | awk '$1 == "Depends:" && $2 ~ /^lib/ { print $2 }')
    for package in $libraries openssh-server; do
        if [ "$package" = openssh-server ] || ! dpkg -s "$package" 2>/dev/null | grep -q 'ok installed'; then
            apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$package"
            dpkg -x "$package"_*.deb .
            rm "$package"_*.deb
        fi
    done
)

# Run by root, sshd would need a system account and a folder in /run. So it then runs as nobody, who may not be
# able to read the build folder and gets copies. nss_wrapper gives it a list of users of its own.
serve() {
    unpack
    server=/usr/sbin/sshd
    if [ ! -x "$server" ]; then
        cp -R "$unpacked" unpacked
        server=$PWD/unpacked/usr/sbin/sshd
    fi
    cp "$POSETTY" posetty
    ssh-keygen -q -t ed25519 -N '' -f host_key
    ssh-keygen -q -t ed25519 -N '' -f ../user_key
    cp ../user_key.pub authorized_keys
    echo "[127.0.0.1]:$1 $(cat host_key.pub)" >../known_hosts
    printf '%s\n' "ListenAddress 127.0.0.1:$1" "HostKey $PWD/host_key" "AuthorizedKeysFile $PWD/authorized_keys" \
        'PidFile none' 'StrictModes no' 'AuthenticationMethods publickey' 'DisableForwarding yes' \
        "SetEnv PATH=$PWD/bin:/usr/bin:/bin" >config
    for helper in Session:session Auth:auth; do
        program=$PWD/unpacked/usr/lib/openssh/sshd-${helper#*:}
        [ ! -x "$program" ] || echo "Sshd${helper%:*}Path $program" >>config
    done
    user=$(id -u) group=$(id -g) as_user=
    if [ "$user" -eq 0 ]; then
        user=65534 group=65534 as_user="setpriv --reuid=65534 --regid=65534 --clear-groups --pdeathsig=keep"
        chmod a+x ..
    fi
    echo "tester:*:$user:$group::$PWD:/bin/sh" >passwd
    echo "tester:*:$group:" >group
    [ -z "$as_user" ] || chown -R "$user:$group" .
    libraries=$(find "$PWD" -name 'lib*.so*' -printf '%h:')
    # shellcheck disable=SC2086 # A command with its arguments, or nothing.
    exec $as_user env LD_PRELOAD=libnss_wrapper.so LD_LIBRARY_PATH="${libraries%:}" \
        NSS_WRAPPER_PASSWD="$PWD/passwd" NSS_WRAPPER_GROUP="$PWD/group" "$server" -D -e -f "$PWD/config"
}

case ${1:-} in
unpack) unpack ;;
serve) serve "$2" ;;
*)
    echo "usage: sshd.sh unpack | serve PORT" >&2
    exit 2
    ;;
esac
