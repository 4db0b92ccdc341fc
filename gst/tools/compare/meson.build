wanted = get_option('compare').disable_auto_if(meson.is_subproject())
compare_deps = [media_dep]
foreach name : ['json-glib-1.0', 'cairo-svg']
  compare_deps += dependency(name, required: wanted, disabler: true)
endforeach

glass_compare = executable('glass-compare',
  files(
    'comparison.c', 'footage.c', 'ink.c', 'linear.c', 'main.c',
    'offset.c', 'options.c', 'outputs.c', 'picture.c', 'rebuild.c', 'renderer.c',
    'source.c', 'spread.c', 'thumbnail.c', 'timing.c', 'zones.c',
    'fit/changes.c', 'fit/device.c', 'fit/edge.c', 'fit/fit.c', 'fit/fitter.c',
    'fit/follow.c', 'fit/frames.c',
    'fit/glass.c', 'fit/guess.c', 'fit/indicator.c', 'fit/keys.c', 'fit/look.c', 'fit/luma.c',
    'fit/motion.c', 'fit/outlines.c', 'fit/overrides.c', 'fit/patch.c', 'fit/refine.c',
    'fit/rim.c', 'fit/roles.c', 'fit/scene.c', 'fit/solver.c', 'fit/subject.c', 'fit/survey.c',
    'fit/trace.c', 'fit/traced.c', 'fit/track.c',
    'report/charts.c', 'report/html.c', 'report/json.c', 'report/plot.c', 'report/text.c',
    'report/limits.c', 'report/report.c', 'report/sides.c', 'report/viewer.c',
    'time/cadence.c', 'time/course.c', 'time/moves.c', 'time/timeline.c',
  ),
  dependencies: compare_deps,
  install: true,
)
if not is_disabler(glass_compare)
  install_man('glass-compare.1')
endif
