# What scripts/run, scripts/test, scripts/bench and .ci/run share. They source it, with bash.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

# Debian 12's names. Every script builds everything, so that they can share a build folder.
# Without dpkg-dev, meson installs into lib64, where Debian looks for nothing.
base_packages=(
   dpkg-dev gcc libc6-dev meson ninja-build pkgconf python3
   khronos-api libglvnd-dev libx11-dev libegl-mesa0 libgl1-mesa-dri libglx-mesa0 xvfb
   libdrm-dev libepoxy-dev libglfw3-dev libjansson-dev libpng-dev
)

is_installed() {
   [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# install_packages [PACKAGE...]: the base packages and these, where they are missing.
install_packages() {
   if ! command -v apt-get >/dev/null; then
      echo "Without apt-get, these are taken as installed: ${base_packages[*]} $*" >&2
      return
   fi
   local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq
      -o DPkg::Lock::Timeout=600)
   for package in "${base_packages[@]}" "$@"; do
      is_installed "$package" || missing+=("$package")
   done
   ((${#missing[@]})) || return 0
   ((EUID == 0)) || apt=(sudo "${apt[@]}")
   echo "Installing ${missing[*]}" >&2
   "${apt[@]}" update >&2
   "${apt[@]}" install --no-install-recommends "${missing[@]}" >&2
}

# What is unpacked or built for the tests, and not installed. All working copies share it.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/arbsl-tools

# apt_apart TYPE ARGUMENT...: apt-get for i386, with its state in the current folder, as on a system
# that has no package. TYPE is deb or deb-src.
apt_apart() {
   local type=$1 mirror apt
   shift
   apt=(apt-get -qq -o APT::Architecture=i386 -o APT::Architectures=i386 -o APT::Sandbox::User=root
      -o "Dir::Etc::sourcelist=$PWD/sources.list" -o "Dir::Etc::sourceparts=$PWD/empty"
      -o "Dir::State::lists=$PWD/lists" -o "Dir::State::status=$PWD/status" -o "Dir::Cache=$PWD")
   mkdir -p {lists,archives}/partial empty
   : >status
   mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1)
   [[ $mirror ]] || { echo "apt knows no Debian mirror: run apt-get update" >&2 && exit 1; }
   echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror" \
      "$(source /etc/os-release && echo "$VERSION_CODENAME") main" >sources.list
   "${apt[@]}" update >&2
   "${apt[@]}" "$@" >&2
}

# To install a package for i386, apt would upgrade its twin, and with those the Mesa under test.
# So they are unpacked. The C library stays the system's, which has the loader.
unpack_i386() (
   local work=$tools/i386.partial package link cpu
   rm -rf "$work" && mkdir -p "$work" && cd "$work"
   echo "Unpacking Wine and Mesa for i386 into $tools/i386" >&2
   apt_apart deb install --download-only --no-install-recommends wine wine32 libgl1-mesa-dri \
      libglvnd-dev libgl-dev libegl-dev libx11-dev libepoxy-dev libjansson-dev libpng-dev \
      libxcomposite1 libxcursor1 libxi6 libxinerama1 libxrandr2 libxrender1 libxxf86vm1
   rm archives/libc6*
   apt-get -qq -o APT::Sandbox::User=root download wine64 libwine
   mkdir -p root/usr/lib && ln -s usr/lib root/lib
   for package in archives/*.deb *.deb; do
      dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C root
   done
   find root -type l -lname '/lib/*' | while read -r link; do
      ln -sfnr "root$(readlink "$link")" "$link"
   done
   for cpu in i386 x86_64; do # as the installer of libwine would
      cp "/usr/lib/x86_64-linux-gnu/wine/$cpu-windows/zlib1.dll" \
         "root/usr/lib/$cpu-linux-gnu/wine/$cpu-windows"
   done
   mv root "$tools/i386"
   rm -r "$work"
)

# Lets this script build 32-bit programs, and run them on Mesa. gcc-multilib itself would remove
# every cross-compiler.
provide_i386() {
   install_packages "gcc-$(gcc -dumpversion)-multilib"
   [[ -d $tools/i386 ]] || unpack_i386
   local libraries=$tools/i386/usr/lib/i386-linux-gnu
   export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$libraries
   export LIBGL_DRIVERS_PATH=/usr/lib/x86_64-linux-gnu/dri:$libraries/dri
}

# Makes `wine` one that runs both 32-bit and 64-bit programs, in a prefix of the project's.
provide_wine() {
   install_packages wine wine64
   provide_i386
   export PATH=$tools/i386/usr/lib/wine:$PATH WINESERVER=/usr/lib/wine/wineserver
   export WINEPREFIX=$tools/wine-prefix WINEDEBUG=${WINEDEBUG:--all}
   [[ -d $WINEPREFIX ]] || DISPLAY= WINEDLLOVERRIDES=mscoree,mshtml= wine wineboot --init >&2
}

# build_project FOLDER [OPTION...]: the options count when the folder is first set up. The variable
# `targets` may name all that is to be built.
build_project() {
   local folder=$1
   shift
   [[ -e $folder/build.ninja ]] || meson setup --auto-features=enabled "$@" "$folder" "$root" >&2
   ninja -C "$folder" --quiet ${targets:-} >&2
}

# build_for_i386 FOLDER [OPTION...]: as build_project, against the unpacked libraries.
build_for_i386() {
   local folder=$1 usr=$tools/i386/usr
   shift
   provide_i386
   cat >"$tools/i386.ini.new" <<END
[binaries]
c = [$(command -v ccache >/dev/null && echo "'ccache', ")'gcc', '-m32']
ar = 'ar'
strip = 'strip'
pkgconfig = 'pkg-config'

[built-in options]
c_args = ['-idirafter', '$usr/include/i386-linux-gnu']
c_link_args = ['-Wl,-rpath-link=$usr/lib/i386-linux-gnu']
libdir = 'lib/i386-linux-gnu'

[properties]
needs_exe_wrapper = false
pkg_config_libdir = ['$usr/lib/i386-linux-gnu/pkgconfig', '$usr/share/pkgconfig']
sys_root = '$tools/i386'

[host_machine]
system = 'linux'
cpu_family = 'x86'
cpu = 'i686'
endian = 'little'
END
   cmp -s "$tools"/i386.ini{.new,} || mv "$tools"/i386.ini{.new,}
   build_project "$folder" --cross-file "$tools/i386.ini" --auto-features=auto \
      -D{layer,render,json}=enabled "$@"
}

fetch_sources() (
   rm -rf "$tools/sources.partial" && mkdir -p "$tools/sources.partial"
   cd "$tools/sources.partial"
   apt_apart deb-src source jansson libpng1.6
   cp libpng*/scripts/pnglibconf.h.prebuilt "$(echo libpng*/)pnglibconf.h"
   : >"$(echo jansson-*/)src/jansson_private_config.h"
   mv "$PWD" "$tools/sources"
)

# cross_library TRIPLET NAME FLAGS LIBRARIES FILE...: a static library, which pkg-config then knows.
cross_library() (
   local triplet=$1 name=$2 flags=$3 libraries=$4
   shift 4
   [[ ! -e $tools/$triplet/$name.pc ]] || exit 0
   mkdir -p "$tools/$triplet/$name" && cd "$tools/$triplet/$name"
   "$triplet-gcc-win32" -O2 -w -msse2 -mfpmath=sse -DHAVE_STDINT_H $flags -c "$@"
   "$triplet-ar" rcs "../lib$name.a" ./*.o
   printf '%s\n' "Name: $name" "Description: $name" "Version: 0" "Cflags: $flags" \
      "Libs: $tools/$triplet/lib$name.a $libraries" >"../$name.pc"
)

# Debian has neither libpng nor Jansson for MinGW. The last step writes meson's cross file.
prepare_mingw() {
   local triplet=$1 family=$2 png jansson
   [[ -d $tools/sources ]] || fetch_sources
   png=$(echo "$tools"/sources/libpng*/) jansson=$(echo "$tools"/sources/jansson-*/)
   cross_library "$triplet" libpng "-I$png" "/usr/$triplet/lib/libz.a" \
      "$png"png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
   cross_library "$triplet" jansson "-I${jansson}src -I${jansson}android" "" "$jansson"src/*.c
   cat >"$tools/$triplet/cross.ini" <<END
[binaries]
c = [$(command -v ccache >/dev/null && echo "'ccache', ")'$triplet-gcc-win32']
ar = '$triplet-ar'
strip = '$triplet-strip'
windres = '$triplet-windres'
pkgconfig = 'pkg-config'

[properties]
pkg_config_libdir = '$tools/$triplet'

[host_machine]
system = 'windows'
cpu_family = '$family'
cpu = '${triplet%%-*}'
endian = 'little'
END
}

# build_for_windows x86|x64 FOLDER [OPTION...]: as build_project.
build_for_windows() {
   local triplet=i686-w64-mingw32 family=x86 folder=$2
   [[ $1 == x86 ]] || triplet=x86_64-w64-mingw32 family=x86_64
   shift 2
   install_packages gcc-mingw-w64-{i686,x86-64}-win32 libz-mingw-w64-dev
   [[ -e $tools/$triplet/cross.ini ]] || prepare_mingw "$triplet" "$family"
   build_project "$folder" --cross-file "$tools/$triplet/cross.ini" -Ddemos=disabled \
      -Ddebug=false --prefix / --bindir . --libdir library --includedir library/include "$@"
}

# Starts Xvfb, until the script ends, if there is no display. Without -noreset, a client that
# connects just as the last one leaves is turned away.
provide_display() {
   [[ -z ${DISPLAY:-} ]] || return 0
   local number
   read -r number < <(exec Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1280x1024x24 \
      3>&1 >/dev/null 2>&1) || { echo "Xvfb did not start" >&2 && exit 1; }
   xvfb_pid=$!
   trap 'kill "$xvfb_pid"' EXIT
   export DISPLAY=:$number
}

# Both DLLs, Wine, the test driver in both word sizes, and a display.
prepare_wine_tests() {
   "$root/scripts/windows" >&2
   provide_wine
   targets=tests/driver/libGLX_oldgl.so.0 build_project "$root/build"
   targets=tests/driver/libGLX_oldgl.so.0 build_for_i386 "$root/build-i386"
   provide_display
}

passed=0 failed=0

# tally COMMAND...: runs it, and adds the "N passed, N failed" that it ends with to the totals.
# A command without such a line counts as one test.
tally() {
   local log status=0 counts=(1 0)
   log=$(mktemp)
   "$@" | tee "$log" || status=$?
   if [[ $(tail -n 1 "$log") =~ ([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
      counts=("${BASH_REMATCH[@]:1}")
      ((status == 0 || counts[1] > 0)) || counts[1]=1
   elif ((status != 0)); then
      echo "failed: $*"
      counts=(0 1)
   fi
   rm "$log"
   passed=$((passed + counts[0])) failed=$((failed + counts[1]))
}

finish_tally() {
   echo "$passed passed, $failed failed"
   exit $((failed > 0))
}
