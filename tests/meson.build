python = find_program('python3')
if is_windows
  subdir('windows')
  subdir_done()
endif

with_decimal_comma = find_program('with-decimal-comma')

subdir('support')
if has_layer
  subdir('driver')
endif

test('includes', python, args: files('includes.py'), suite: 'structure')
subdir('assembler')
subdir('backend')
subdir('cli')
subdir('frontend')
subdir('language')
subdir('hlsl')
subdir('library')
subdir('link')
subdir('runtime')
if has_layer
  subdir('gl')
  subdir('fakegpu')
  subdir('install')
  subdir('random')
endif
subdir('fuzz')
