# Completion for fish. The program itself lists the words, so they are always those of its release.
function __alto_completions
    alto complete (commandline --current-process --cut-at-cursor | string join ' ') 2>/dev/null
end
complete --command alto --no-files --arguments '(__alto_completions | tail -n +2)'
complete --command alto --force-files --condition '__alto_completions | string match --quiet files'
