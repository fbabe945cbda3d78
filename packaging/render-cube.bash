# Bash completion for render-cube. Options and names come from the program, so they are never stale.

# The strings of one array in `info --json`.
_render_cube_names() {
  "$1" info --json 2>/dev/null | tr -d ' \n' | sed -E "s/.*\"$2\":\[([^]]*)\].*/\1/; s/[\",]/ /g"
}

_render_cube() {
  local program=${1/#\~/$HOME} word=$2 previous=$3
  local commands='compare check explain validate info run' command='' choices='' typed
  # Bash splits --name=value into three words.
  [[ $word == = ]] && word=''
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -z $command && " $commands " == *" $typed "* ]] && command=$typed
    # What follows is another program's command line.
    if [[ $command == run && $typed == -- ]]; then
      COMPREPLY=()
      [[ $previous == -- ]] && mapfile -t COMPREPLY < <(compgen -c -- "$word")
      return
    fi
  done

  case $previous in
    -t | --technique) choices=$(_render_cube_names "$program" techniques) ;;
    --simd) choices=$(_render_cube_names "$program" simd) ;;
    -b | --backend) choices='raster osmesa egl gl' ;;
    --against) choices='osmesa egl gl' ;;
    --samples) choices='1 4 9 16' ;;
    --msaa) choices='1 4' ;;
    --up) choices='y z' ;;
    --background) choices='transparent' ;;
    --size) choices='320x240 640x480 1280x720 1920x1080 3840x2160' ;;
    *)
      if [[ $word == -* ]]; then
        choices=$("$program" $command --help | grep -E '^ +-' | grep -oE -- '--[a-z][a-z-]*')
      elif ((COMP_CWORD == 1)); then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -W "$commands" -- "$word")
        return
      fi
      ;;
  esac
  # With no match, bash goes on to file names.
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _render_cube render-cube
