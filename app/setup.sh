# shellcheck shell=bash
# Sourced by the run scripts, which set $root to the top of the project.
# Everything here writes to standard error, so that the program's own output can be piped.

build_packages=(
    g++ cmake ninja-build ccache mold
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev fonts-dejavu-core
    libboost-dev libcli11-dev libexpected-dev libfast-float-dev libfmt-dev libpugixml-dev nlohmann-json3-dev
    libzstd-dev zlib1g-dev
)
# CPack works out the Debian package's dependencies with these.
# shellcheck disable=SC2034
packaging_packages=(dpkg-dev file)
# Only the benchmarks against other libraries need these.
# shellcheck disable=SC2034
peer_packages=(libbox2d-dev libbullet-dev libcgal-dev libchipmunk-dev libnanoflann-dev)

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Installs those of the named Debian packages that are missing, or says what to install.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "There is no apt here. If a step fails, install your system's versions of: $*"
        return
    fi

    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "About to install: ${missing[*]}"
    [[ $(id -u) == 0 ]] || as_root=(sudo)
    if ! "${as_root[@]}" true 2>/dev/null; then
        echo "That needs root. Ask for this to be run: apt-get install ${missing[*]}"
        return 1
    fi
    "${as_root[@]}" apt-get update -qq || echo "The package lists were not updated. Trying the old ones."
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"; then
        echo "These could not be installed: ${missing[*]}"
        return 1
    fi
} >&2

# Installs Node.js if there is none, and the npm packages in tests/libraries if their list has changed.
install_libraries() {
    local folder=${root:?}/tests/libraries
    command -v npm >/dev/null || install_packages nodejs npm || return
    cmp --silent "$folder/package-lock.json" "$folder/node_modules/installed.json" && return
    echo "About to install the npm packages that $folder/package.json lists"
    (cd "$folder" && npm ci --include=dev && cp package-lock.json node_modules/installed.json)
} >&2

# build PRESET TARGET
build() (
    cd "${root:?}" || exit
    cmake --preset "$1" --log-level=WARNING >/dev/null && cmake --build --preset "$1" --target "$2"
) >&2

prepare() {
    install_packages "${build_packages[@]}" && build "$@"
}
