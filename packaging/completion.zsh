#compdef render-cube
# Completion for zsh. The program itself says what may follow; see cli/arguments/syntax.h.

local -a answer offers
answer=(${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})

if [[ $answer[1] == program\ * ]]; then
  local -i ours=$((CURRENT - ${answer[1]#* }))
  shift $ours words
  ((CURRENT -= ours))
  _normal
  return
fi

local -i ret=1
compset -P 1 '--*='
offers=(${${answer[2,-1]%$'\t'}/$'\t'/:})
_describe argument offers && ret=0
case $answer[1] in
  files) _files && ret=0 ;;
  folders) _files -/ && ret=0 ;;
esac
return ret
