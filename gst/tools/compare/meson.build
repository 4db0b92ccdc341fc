wanted = get_option('compare').disable_auto_if(meson.is_subproject())
compare_deps = [media_dep]
compare_deps += dependency('json-glib-1.0', required: wanted, disabler: true)

glass_compare = executable('glass-compare',
  files(
    'comparison.c', 'footage.c', 'geometry.c', 'ink.c', 'lists.c', 'main.c', 'measure.c',
    'minimise.c', 'offset.c', 'options.c', 'outputs.c', 'pair.c', 'picture.c', 'rebuild.c',
    'renderer.c', 'source.c', 'zones.c',
    'fit/fit.c', 'fit/scene.c',
    'look/device.c', 'look/glass.c', 'look/patch.c', 'look/search.c',
    'outline/changes.c', 'outline/luma.c', 'outline/rim.c', 'outline/shapes.c',
    'outline/sighting.c', 'outline/springs.c', 'outline/tabs.c', 'outline/track.c', 'outline/tracker.c',
    'report/html.c', 'report/json.c', 'report/plot.c', 'report/report.c', 'report/text.c',
    'report/view.c',
    'time/cadence.c', 'time/course.c', 'time/moves.c', 'time/recording.c', 'time/thumbnail.c',
  ),
  dependencies: compare_deps,
  install: true,
)
if not is_disabler(glass_compare)
  install_man('glass-compare.1')
endif
