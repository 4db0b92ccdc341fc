# SPDX-License-Identifier: LGPL-2.1-or-later
# The portable inner loops. kernels.h explains the units, and portable.c calls them.
# A number at the end of a name is the size in bytes of the unit that holds the channel.

.function glass_orc_read_1
.dest 2 out guint16
.source 1 row guint8
.param 2 up
.temp 2 t

convubw t, row
shlw out, t, up

.function glass_orc_read_2
.dest 2 out guint16
.source 2 row guint16
.param 2 shift
.param 2 max_code
.param 2 up
.temp 2 t

shruw t, row, shift
andw t, t, max_code
shlw out, t, up

.function glass_orc_read_4
.dest 2 out guint16
.source 4 row guint32
.param 4 shift
.param 2 max_code
.param 2 up
.temp 2 t
.temp 4 unit

shrul unit, row, shift
convlw t, unit
andw t, t, max_code
shlw out, t, up

.function glass_orc_add_two_rows_1
.dest 2 sum guint16
.source 1 above guint8
.source 1 below guint8
.param 2 up
.temp 2 a
.temp 2 b

convubw a, above
convubw b, below
addw a, a, b
shlw a, a, up
addw sum, sum, a

.function glass_orc_add_two_rows_2
.dest 2 sum guint16
.source 2 above guint16
.source 2 below guint16
.param 2 shift
.param 2 max_code
.param 2 up
.temp 2 a
.temp 2 b

shruw a, above, shift
andw a, a, max_code
shruw b, below, shift
andw b, b, max_code
addw a, a, b
shlw a, a, up
addw sum, sum, a

.function glass_orc_add_two_rows_4
.dest 2 sum guint16
.source 4 above guint32
.source 4 below guint32
.param 4 shift
.param 2 max_code
.param 2 up
.temp 2 a
.temp 2 b
.temp 4 unit

shrul unit, above, shift
convlw a, unit
andw a, a, max_code
shrul unit, below, shift
convlw b, unit
andw b, b, max_code
addw a, a, b
shlw a, a, up
addw sum, sum, a

.function glass_orc_halve
.dest 2 out guint16
.source 4 left guint16
.source 4 right guint16
.temp 2 a
.temp 2 b
.temp 2 c
.temp 2 d

splitlw b, a, left
splitlw d, c, right
avguw b, b, c
avguw a, a, d
avguw a, a, b
avguw out, a, b

.function glass_orc_filter_begin
.dest 2 out guint16
.source 2 middle guint16
.source 2 before1 guint16
.source 2 after1 guint16
.source 2 before2 guint16
.source 2 after2 guint16
.param 2 weight0
.param 2 weight1
.param 2 weight2
.param 2 bias
.temp 2 sum
.temp 2 t

addw t, middle, middle
mulhuw t, t, weight0
addw sum, t, bias
addw t, before1, after1
mulhuw t, t, weight1
addw sum, sum, t
addw t, before2, after2
mulhuw t, t, weight2
addw out, sum, t

.function glass_orc_filter_more
.dest 2 out guint16
.source 2 before1 guint16
.source 2 after1 guint16
.source 2 before2 guint16
.source 2 after2 guint16
.param 2 weight1
.param 2 weight2
.temp 2 a
.temp 2 b

addw a, before1, after1
mulhuw a, a, weight1
addw b, before2, after2
mulhuw b, b, weight2
addw a, a, b
addw out, out, a

.function glass_orc_upsample
.dest 4 out guint16
.source 2 left guint16
.source 2 middle guint16
.source 2 right guint16
.param 2 leftward
.param 2 rightward
.temp 2 a
.temp 2 b

subw a, left, middle
mulhsw a, a, leftward
addw a, a, middle
subw b, right, middle
mulhsw b, b, rightward
addw b, b, middle
mergewl out, a, b

.function glass_orc_mix
.dest 2 out guint16
.source 2 from guint16
.source 2 to guint16
.param 2 weight
.temp 2 t

subw t, to, from
mulhsw t, t, weight
addw out, t, from

.function glass_orc_decode_channel
.dest 2 out guint16
.source 2 sample guint16
.param 2 gain
.param 2 offset
.temp 2 t

mulhuw t, sample, gain
addw out, t, offset

.function glass_orc_decode_yuv
.dest 2 red guint16
.dest 2 green guint16
.dest 2 blue guint16
.source 2 y guint16
.source 2 u guint16
.source 2 v guint16
.param 2 luma
.param 2 red_v
.param 2 green_u
.param 2 green_v
.param 2 blue_u
.param 2 red_offset
.param 2 green_offset
.param 2 blue_offset
.temp 2 grey
.temp 2 a
.temp 2 b

mulhuw grey, y, luma
mulhuw a, v, red_v
addw a, a, grey
addw red, a, red_offset
mulhuw a, u, green_u
mulhuw b, v, green_v
addw a, a, b
subw a, grey, a
addw green, a, green_offset
mulhuw a, u, blue_u
addw a, a, grey
addw blue, a, blue_offset

# Also holds the levels within black and white.
.function glass_orc_add_detail
.dest 2 out guint16
.source 2 wide guint16
.source 2 fine guint16
.source 2 line guint16
.param 2 detail
.temp 2 t

subssw t, fine, line
mulhsw t, t, detail
addssw t, t, t
addssw t, wide, t
maxsw t, t, 0
minsw out, t, 8160

.function glass_orc_encode_channel
.dest 2 colour guint16
.source 2 keep guint16
.param 2 gain
.param 2 more_gain
.param 2 twice_black
.temp 2 cover
.temp 2 t

subw cover, 32768, keep
mulhuw cover, cover, twice_black
mulhuw t, colour, more_gain
addw cover, cover, t
mulhuw t, colour, gain
addw colour, t, cover

.function glass_orc_encode_luma
.dest 2 out guint16
.source 2 red guint16
.source 2 green guint16
.source 2 blue guint16
.source 2 keep guint16
.param 2 red_gain
.param 2 green_gain
.param 2 blue_gain
.param 2 twice_black
.temp 2 cover
.temp 2 t

subw cover, 32768, keep
mulhuw cover, cover, twice_black
mulhuw t, red, red_gain
addw cover, cover, t
mulhuw t, green, green_gain
addw cover, cover, t
mulhuw t, blue, blue_gain
addw out, cover, t

.function glass_orc_encode_chroma
.dest 2 out guint16
.source 2 own guint16
.source 2 green guint16
.source 2 other guint16
.source 2 keep guint16
.param 2 own_gain
.param 2 green_gain
.param 2 other_gain
.param 2 twice_black
.temp 2 cover
.temp 2 t

subw cover, 32768, keep
mulhuw cover, cover, twice_black
mulhuw t, own, own_gain
addw cover, cover, t
mulhuw t, green, green_gain
subusw cover, cover, t
mulhuw t, other, other_gain
subusw out, cover, t

.function glass_orc_subsample
.dest 2 out guint16
.source 4 above guint16
.source 4 below guint16
.source 4 above_aside guint16
.source 4 below_aside guint16
.temp 4 pair
.temp 2 even
.temp 2 odd
.temp 2 aside

x2 avguw pair, above, below
splitlw odd, even, pair
x2 avguw pair, above_aside, below_aside
convlw aside, pair
avguw odd, odd, aside
avguw out, even, odd

.function glass_orc_blend_1
.dest 1 row guint8
.source 2 colour guint16
.source 2 keep guint16
.temp 2 t

convubw t, row
shlw t, t, 8
mulhuw t, t, keep
addusw t, t, colour
addusw t, t, 64
shruw t, t, 7
convsuswb row, t

.function glass_orc_blend_2
.dest 2 row guint16
.source 2 colour guint16
.source 2 keep guint16
.param 2 shift
.param 2 max_code
.param 2 others
.param 2 half
.param 2 down
.temp 2 t
.temp 2 rest

shruw t, row, shift
andw t, t, max_code
shlw t, t, down
addw t, t, t
mulhuw t, t, keep
addusw t, t, colour
addusw t, t, half
shruw t, t, down
minsw t, t, max_code
shlw t, t, shift
andw rest, row, others
orw row, rest, t

.function glass_orc_blend_4
.dest 4 row guint32
.source 2 colour guint16
.source 2 keep guint16
.param 4 shift
.param 2 max_code
.param 4 others
.param 2 half
.param 2 down
.temp 2 t
.temp 4 rest
.temp 4 unit

shrul unit, row, shift
convlw t, unit
andw t, t, max_code
shlw t, t, down
addw t, t, t
mulhuw t, t, keep
addusw t, t, colour
addusw t, t, half
shruw t, t, down
minsw t, t, max_code
convuwl unit, t
shll unit, unit, shift
andl rest, row, others
orl row, rest, unit

# For a depth of 16.
.function glass_orc_blend_words
.dest 2 row guint16
.source 2 colour guint16
.source 2 keep guint16
.temp 4 product
.temp 2 t

muluwl product, row, keep
shrul product, product, 15
convlw t, product
addusw t, t, colour
addusw row, t, colour

.function glass_orc_store_1
.dest 1 row guint8
.source 2 from guint16
.source 2 to guint16
.param 2 weight
.temp 2 t

subw t, to, from
mulhsw t, t, weight
addw t, t, from
addusw t, t, 64
shruw t, t, 7
convsuswb row, t

.function glass_orc_store_2
.dest 2 row guint16
.source 2 from guint16
.source 2 to guint16
.param 2 weight
.param 2 shift
.param 2 max_code
.param 2 others
.param 2 half
.param 2 down
.temp 2 t
.temp 2 rest

subw t, to, from
mulhsw t, t, weight
addw t, t, from
addusw t, t, half
shruw t, t, down
minsw t, t, max_code
shlw t, t, shift
andw rest, row, others
orw row, rest, t

.function glass_orc_store_4
.dest 4 row guint32
.source 2 from guint16
.source 2 to guint16
.param 2 weight
.param 4 shift
.param 2 max_code
.param 4 others
.param 2 half
.param 2 down
.temp 2 t
.temp 4 rest
.temp 4 unit

subw t, to, from
mulhsw t, t, weight
addw t, t, from
addusw t, t, half
shruw t, t, down
minsw t, t, max_code
convuwl unit, t
shll unit, unit, shift
andl rest, row, others
orl row, rest, unit
