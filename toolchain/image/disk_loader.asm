; Page 1 of every boot file. The microcode reads it to addresses 1-0400, with its label at 0402, and runs it from 1.
; It follows the labels through the rest of the file, a sector at a time with none missed: two command blocks take
; turns, and each reads its label straight into the other's disk address. It uses no literals, so it runs anywhere.

LINK = 0
STATUS = 1
COMMAND = 2
HEADER = 3
LABEL = 4
DATA = 5
OTHER = 8                               ; The microcode leaves this word alone.
ADDRESS = 9

BLOCK_A = 0330
BLOCK_B = 0352
BUFFER = 0176400                        ; Page zero waits here, since the loader is in its way.
FINISH = 0700

.data __parameters
.code __start
        jmp     begin
        .word   0, 0, 0, 0              ; Marks a B-file, and takes the boot's status; then the build time.
begin:  lda     0, @commands            ; The microcode's own chain has yet to end.
        mov#    0, 0, szr
        jmp     begin

        lda     0, pages
        sta     0, left
        lda     2, block_a
        lda     3, block_b
        sta     3, OTHER, 2
        sta     2, OTHER, 3
        lda     0, @next_link
        sta     0, ADDRESS, 2
        lda     1, buffer
        jsr     prepare
        sta     2, @commands
        lda     1, page_two

; AC2 is the block under way, and AC1 is where the page after it goes.
page:   sta     2, current
        dsz     left
        jmp     queue
        jmp     wait
queue:  lda     2, OTHER, 2
        jsr     prepare
        lda     3, current
        sta     2, LINK, 3
        lda     0, page_size
        add     0, 1
wait:   lda     3, current
        lda     0, STATUS, 3
        mov#    0, 0, snr
        jmp     wait
        lda     3, errors
        and#    0, 3, szr
        jmp     begin                   ; Any error starts the whole load again.
        lda     0, left
        mov#    0, 0, szr
        jmp     page

        jsr     move
        blt                             ; These two run at FINISH.
        jmp     @0
move:   neg     3, 0
        com     0, 0
        lda     1, finish_end
        adczl   3, 3
        blt
        lda     0, before_buffer
        lda     1, last_of_page
        lda     3, page_size
        neg     3, 3
        jmp     @finish

; Readies the block at AC2 to read a page to the address in AC1.
prepare:
        sta     1, DATA, 2
        sub     0, 0
        sta     0, LINK, 2
        sta     0, STATUS, 2
        lda     0, read_all
        sta     0, COMMAND, 2
        lda     0, header_room
        sta     0, HEADER, 2
        sta     3, return
        lda     3, OTHER, 2
        lda     0, address_offset
        add     3, 0
        sta     0, LABEL, 2
        jmp     @return

pages:          .word 0                 ; How many follow this one; filled in for each program.
left:           .word 0
current:        .word 0
return:         .word 0
commands:       .word 0521
next_link:      .word 0402
header_room:    .word 0412
read_all:       .word 044000
errors:         .word 0277
block_a:        .word BLOCK_A
block_b:        .word BLOCK_B
address_offset: .word ADDRESS
page_size:      .word 0400
page_two:       .word 01000
buffer:         .word BUFFER
before_buffer:  .word BUFFER - 1
last_of_page:   .word 0377
finish:         .word FINISH
finish_end:     .word FINISH + 1
