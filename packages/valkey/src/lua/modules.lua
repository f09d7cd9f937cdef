-- Sets `import`, which gives what the file of that name or algorithm returns. It comes before anything that imports.
--inline
function allowImports()
  if not import then
    local modules = {}

    local function define(module)
      if module == ALGORITHM_FIXED_WINDOW then
        --include fixed-window
      elseif module == ALGORITHM_SLIDING_WINDOW then
        --include sliding-window
      elseif module == ALGORITHM_SLIDING_LOG then
        --include sliding-log
      elseif module == ALGORITHM_BUCKET then
        --include bucket
      elseif module == ALGORITHM_CONCURRENCY then
        --include concurrency
      elseif module == ALGORITHM_SPACING then
        --include spacing
      elseif module == 'anchor' then
        --include anchor
      elseif module == 'group' then
        --include group
      elseif module == 'probe' then
        --include probe
      elseif module == 'refuse' then
        --include refuse
      elseif module == 'holds' then
        --include holds
      elseif module == 'bundles' then
        --include bundles
      elseif module == 'pages' then
        --include pages
      elseif module == 'amend' then
        --include amend
      elseif module == 'rewind' then
        --include rewind
      elseif module == 'stored-log' then
        --include stored-log
      end
    end

    function import(module)
      local defined = modules[module] or define(module)
      modules[module] = defined
      return defined
    end
  end
end
