#!/bin/sh
# Lists this copy of Cubeline in your applications menu. Run it again if you move the folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/cubeline.desktop
icon=$data/icons/hicolor/256x256/apps/cubeline.png

if [ "$*" = --remove ]; then
  rm -f "$entry" "$icon"
  echo "Cubeline is no longer in the menu."
  exit
elif [ $# != 0 ]; then
  echo "usage: add-to-menu.sh [--remove]" >&2
  exit 2
fi

# An Exec line is unescaped twice: as a value, and then as a command.
program=$(printf '%s\n' "$here/Cubeline" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
mkdir -p "$(dirname "$entry")" "$(dirname "$icon")"
cat "$here/cubeline.png" >"$icon"
{
  grep -v '^Exec=' "$here/cubeline.desktop"
  printf 'Exec="%s" %%f\n' "$program"
} >"$entry"
echo "Cubeline is in the menu. To take it out, run this again with --remove."
