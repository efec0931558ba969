#compdef buildcheck

_buildcheck_listed() {
  compadd -- ${${(f)"$(buildcheck list $1 2>/dev/null)"}%% *}
}

_buildcheck_operand() {
  case $line[1] in
    list) compadd targets checks symptoms ;;
    explain) _buildcheck_listed checks; _files ;;
    *) _files ;;
  esac
}

_arguments -S \
  '--target[what is to be built]:target: _buildcheck_listed targets' \
  '--source[the checkout]:folder:_directories' \
  '--build-jobs[planned jobs]:count:' \
  '*--gpu[the GPUs that the result is for]:list:' \
  '--trust-source[run what the checkout supplies]' \
  '--timeout[for each program]:seconds:' \
  '--config[the config file]:file:_files' \
  '--replay[judge a snapshot]:file:_files' \
  '*--only[only these checks]:check: _buildcheck_listed checks' \
  '*--skip[not these checks]:check: _buildcheck_listed checks' \
  '--scope[what to judge]:scope:(host image)' \
  '*--plugin[a program that adds checks]:file:_files' \
  '--strict[a warning blocks too]' \
  '--format[of stdout]:format:(text json markdown junit prometheus github)' \
  '--json[print JSON]' \
  '*--write[also write a report]:FORMAT=FILE:' \
  '--record[save a snapshot]:file:_files' \
  '--with-files[put the text of the build files in the snapshot]' \
  '*--label[carried into reports]:KEY=VALUE:' \
  '--no-cache[run every probe]' \
  '--rehearse[also run the first steps of the build]' \
  '--rehearse-time[for the rehearsal]:seconds:' \
  '--force[for run: start a blocked build; for init: replace files]' \
  '--hook[for init: add a pre-commit hook]' \
  '--github[for init: add a GitHub job]' \
  '--gitlab[for init: add a GitLab job]' \
  '--log[for run: save the output]:file:_files' \
  '--redact[mask names]' \
  '--verbose[show every check]' \
  '--quiet[show only problems]' \
  '--brief[show only problems and the verdict]' \
  '--color[when to colour]:when:(auto always never)' \
  '--output[for plan and dashboard]:file:_files' \
  '--tune[for plan: use this CPU]' \
  '--bazelrc[for plan: print rc lines]' \
  '--max-age[for dashboard: when a host is silent]:age:' \
  '--markdown[for list: the check reference]' \
  '--help[show the options]' \
  '--version[show the version]' \
  '1:command:(init plan run releases explain dashboard diff list)' \
  '*: :_buildcheck_operand'
