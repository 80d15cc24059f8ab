# Completion for schemadrift, in bash and zsh. Written by: schemadrift completion

# Sets the commands and flags that may follow a command, and the kind of its operands.
_schemadrift_command() {
  case $1 in
# COMMANDS
    *) return 1 ;;
  esac
}

# Sets the kind of a flag's value, and its choices. Fails if the flag takes no value.
_schemadrift_flag() {
  case "$1 $2" in
# FLAGS
    *) return 1 ;;
  esac
}

# Takes the arguments up to the cursor. Sets value to the end of the last one that is to be
# completed, and either kind to "file" or choices to the words that may stand there.
_schemadrift_suggest() {
  local command=schemadrift flag='' operand commands flags
  _schemadrift_command "$command"
  while [ $# -gt 1 ]; do
    if [ -n "$flag" ]; then
      flag=''
    elif _schemadrift_flag "$command" "$1"; then
      flag=$1
    elif _schemadrift_command "$command $1"; then
      command="$command $1"
    fi
    shift
  done

  value=$1 kind=other choices=()
  if [[ -z $flag && $value == -*=* ]]; then
    flag=${value%%=*} value=${value#*=}
  fi
  if [ -n "$flag" ]; then
    _schemadrift_flag "$command" "$flag"
    case $kind:$value in
      list:*) value=${value##*,} ;;
      pair:*=*) kind=file value=${value#*=} choices=() ;;
    esac
  elif [[ $value != -* && ${#commands[@]} -gt 0 ]]; then
    choices=("${commands[@]}")
  elif [[ $value != -* && $operand == file ]]; then
    kind=file
  else
    choices=("${flags[@]}")
  fi
}

_schemadrift_bash() {
  local words value kind choices choice
  # COMP_WORDS is also split at = and :. The final dot keeps an empty last word.
  IFS=$' \t\n' read -rd '' -a words <<<"${COMP_LINE:0:COMP_POINT}." || true
  words[${#words[@]} - 1]=${words[${#words[@]} - 1]%.}
  _schemadrift_suggest "${words[@]:1}"

  COMPREPLY=()
  if [ "$kind" = file ]; then return; fi
  for choice in "${choices[@]}"; do
    # Bash replaces all of $2, which may hold a list's earlier items.
    if [[ $choice == "$value"* ]]; then COMPREPLY+=("${2%"$value"}$choice"); fi
  done
  # Bash 3 has no compopt.
  compopt +o default 2>/dev/null
  if [ "$kind" = pair ]; then compopt -o nospace 2>/dev/null; fi
}

_schemadrift_zsh() {
  local value kind choices
  _schemadrift_suggest "${words[@]:1:$((CURRENT - 2))}" "$PREFIX"
  compset -p $((${#PREFIX} - ${#value}))
  case $kind in
    file) _files ;;
    pair) compadd -S '' -a choices ;;
    *) compadd -a choices ;;
  esac
}

# Zsh expands an alias before it completes, and so sees "java -jar schemadrift.jar".
_schemadrift_zsh_java() {
  local jar=${words[(i)*schemadrift*.jar*]}
  if ((jar >= CURRENT)) || [[ ${words[jar - 1]} != -jar ]]; then return 1; fi
  compset -n "$jar"
  _schemadrift_zsh
  local found=$?
  _compskip=all
  return $found
}

if [ -n "${ZSH_VERSION-}" ]; then
  if ! type compdef >/dev/null; then autoload -Uz compinit && compinit; fi
  compdef _schemadrift_zsh schemadrift
  compdef _schemadrift_zsh_java -p java
else
  complete -o default -F _schemadrift_bash schemadrift
fi
