# Completion for bash. The program itself says what may follow; see cli/arguments/syntax.h.

_render_cube() {
  local line=${COMP_LINE:0:COMP_POINT} word=$2 typed answer
  # COMP_WORDS is also split at = and :. Without -r, an escaped space stays in its word.
  read -a typed <<<"$line"
  [[ $line == *[^\\]' ' ]] && typed+=('')
  mapfile -t answer < <("${1/#\~/$HOME}" --complete "${typed[@]:1}" 2>/dev/null | cut -f1)
  mapfile -t COMPREPLY < <(compgen -W "${answer[*]:1}" -- "$word")

  case ${answer[0]-} in
    nothing) ;;
    folders) compopt -o dirnames ;;
    'program 1')
      compopt -o filenames
      mapfile -t COMPREPLY < <(compgen -c -- "$word")
      ;;
    *)
      # Bash offers its own file names only where nothing else matches.
      compopt -o default -o filenames
      ((${#COMPREPLY[@]} == 0)) || mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$word")
      ;;
  esac
}

complete -F _render_cube render-cube
