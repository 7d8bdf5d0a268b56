; The loader in the breath of life. The microcode receives it to address 3 and runs it there. It asks for the boot file
; whose number is held down on the keyboard, takes it by EFTP, and starts it. Block 0 of the file is a disk loader and
; is skipped, block 1 is page zero, and every later block N goes to N * 0400. It never gives up.
; It is not linked for that address, so it uses no literals, and every reference must be within 127 words.

BUFFER = 0175760
PAGE_ZERO = 0176400                     ; It waits here, since the loader is in its way.
BLOCK_LIMIT = 0373                      ; This block would reach BUFFER.

; A packet.
HOSTS = 0
PACKET_TYPE = 1
LENGTH = 2
TYPE = 3
ID = 5
TO_HOST = 6
TO_SOCKET = 7
FROM_HOST = 9
FROM_SOCKET = 10
DATA = 12
LONGEST = DATA + 0400 + 1
OUR_SOCKET = 020

; The Ethernet task's words, from 0600.
STATUS = 0
INTERRUPT = 1
LOAD = 3
INPUT_SIZE = 4
INPUT = 5
OUTPUT_SIZE = 6
OUTPUT = 7
FILTER = 8

.data __parameters
.code __start
        lda     0, @keyboard
        com     0, 0
        sta     0, file
        jsr     find_out
        mov     3, 1
        lda     3, ether
        sta     1, OUTPUT, 3
        lda     0, buffer
        sta     0, INPUT, 3
        lda     0, out_size
        sta     0, OUTPUT_SIZE, 3
        sub     0, 0
        sta     0, INTERRUPT, 3
        sio                             ; With no command, it only reads this machine's address.
        lda     1, low_byte
        and     1, 0
        sta     0, FILTER, 3
        sta     0, out + FROM_HOST

ask:    lda     1, short_wait
        jsr     set_deadline
        lda     0, reset
        jsr     command
        lda     0, out + FROM_HOST      ; As the first word, it means from here to everyone.
        sta     0, out + HOSTS
        lda     0, boot_request
        sta     0, out + TYPE
        lda     0, file
        sta     0, out + ID
        lda     0, boot_socket
        sta     0, out + TO_SOCKET + 1
        sub     0, 0
        sta     0, out + TO_HOST
        sta     0, out + TO_SOCKET
        sta     0, expected
        jmp     send

find_out:
        jsr     0, 3                    ; Returns with the address of `out` in AC3.
out:            .word 0, 01000, 22, 0, 0, 0, 0, 0, 0, 0, 0, OUR_SOCKET, 0177777

file:           .word 0
deadline:       .word 0
ether:          .word 0600
clock:          .word 0430              ; It counts 26 times a second.
keyboard:       .word 0177035
longest:        .word LONGEST
short_wait:     .word 26
long_wait:      .word 160               ; Longer than a server goes on trying.
receive:        .word 2
reset:          .word 3
boot_socket:    .word 4
boot_request:   .word 0244
eftp_data:      .word 030
eftp_acknowledge: .word 031
eftp_end:       .word 032
out_size:       .word DATA + 1
expected:       .word 0                 ; The next block's number.
buffer:         .word BUFFER
before_data:    .word BUFFER + DATA - 1
page_zero:      .word PAGE_ZERO
block_limit:    .word BLOCK_LIMIT
overhead:       .word 21                ; A Pup's 22 bytes, less one to round up.
low_byte:       .word 0377

; Makes `out` the acknowledgement of the packet in BUFFER.
acknowledge:
        lda     2, buffer
        lda     0, HOSTS, 2
        movs    0, 0
        sta     0, out + HOSTS
        lda     0, eftp_acknowledge
        sta     0, out + TYPE
        lda     0, ID, 2
        sta     0, out + ID
        lda     0, FROM_HOST, 2
        sta     0, out + TO_HOST
        lda     0, FROM_SOCKET, 2
        sta     0, out + TO_SOCKET
        lda     0, FROM_SOCKET + 1, 2
        sta     0, out + TO_SOCKET + 1
        lda     1, long_wait

; Asks again unless something is acknowledged within AC1 counts of the clock.
set_deadline:
        lda     0, @clock
        add     1, 0
        sta     0, deadline
        jmp     0, 3

; Gives the board the command in AC0, and returns its status there. With no input buffer, no packet can cancel it.
transmit:
        subzl   0, 0
command:
        sub     1, 1
command_with_input:
        lda     2, ether
        sta     1, INPUT_SIZE, 2
        sub     1, 1
        sta     1, STATUS, 2
        sta     1, LOAD, 2
        sio
await:  lda     0, @clock
        lda     1, deadline
        sub     0, 1
        movl#   1, 1, szc
        jmp     ask
        lda     0, STATUS, 2
        mov#    0, 0, snr
        jmp     await
        jmp     0, 3

send:   jsr     transmit
listen: lda     0, receive
        lda     1, longest
        jsr     command_with_input
        lda     1, low_byte             ; Also the status of a good packet.
        sub#    0, 1, szr
        jmp     listen
        lda     2, buffer
        lda     0, PACKET_TYPE, 2
        lda     1, out + PACKET_TYPE
        sub#    0, 1, szr
        jmp     listen
        lda     0, TO_SOCKET + 1, 2
        lda     1, out + FROM_SOCKET + 1
        sub#    0, 1, szr
        jmp     listen

        lda     3, expected             ; After block 0, only the server that sent it counts.
        lda     0, FROM_HOST, 2
        lda     1, out + TO_HOST
        sub#    0, 1, szr
        mov#    3, 3, snr
        jmp     in_turn
        jmp     listen
in_turn:
        lda     1, ID, 2
        subz#   1, 3, snc
        jmp     listen
        lda     0, TYPE, 2
        lda     2, low_byte
        and     2, 0
        lda     2, eftp_end
        sub#    0, 2, snr
        jmp     end
        lda     2, eftp_data
        sub#    0, 2, szr
        jmp     listen
        sub#    1, 3, szr
        jmp     answer                  ; A repeat: the server missed the acknowledgement.

        lda     0, block_limit
        subz#   0, 1, szc
        jmp     listen
        isz     expected
        mov#    1, 1, snr
        jmp     answer
        movs    1, 0
        movzr#  1, 1, snr
        lda     0, page_zero
        lda     2, buffer
        lda     3, LENGTH, 2
        lda     1, overhead
        sub     1, 3
        movzr   3, 3                    ; The words of data.
        neg     0, 1
        com     1, 1
        add     3, 1
        neg     3, 3
        lda     0, before_data
        blt
answer: jsr     acknowledge
        jmp     send

end:    sub#    1, 3, snr
        movzr#  3, 3, snr               ; A program has two blocks at least.
        jmp     listen
        jsr     acknowledge
        jsr     transmit
        lda     2, buffer
        lda     0, finish
        sta     0, 0, 2
        lda     0, finish + 1
        sta     0, 1, 2
        lda     0, page_zero
        neg     0, 0
        com     0, 0
        lda     1, low_byte
        com     1, 3
        jmp     0, 2
finish: blt                             ; These two run in BUFFER.
        jmp     @0
