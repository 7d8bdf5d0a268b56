; The half of the Ethernet driver that is in a hurry; ethernet.c has the rest, and describes the queues.
;
; The interface does one thing at a time, and is deaf from the end of each until it is told the next. So the handler
; restarts it first, and sorts out the packet afterwards. While there is output, the command is SEND: the microcode then
; listens for a random time before it sends, and gives way to any packet that comes. That wait also leaves the other
; machines time to restart their receivers, and keeps apart those that were all waiting for the same packet to end.
;
; Nothing here changes the carry.

POST = 0600                             ; The microcode's words, from here.
WORDS_LEFT = 2
LOAD = 3
INPUT = 5
OUTPUT_SIZE = 6
OUTPUT = 7

SEND = 1
RECEIVE = 2
RESET = 3
INPUT_DONE = 0377
OUTPUT_DONE = 0777
HOLD_OFF = 0377                         ; The longest wait, in scan lines.

NEXT = 0                                ; A slot of a queue.
WORDS = 1
LENGTH = -1                             ; Before a packet's words.

.code __ether_interrupt
.global __ether_filling, __ether_spare, __ether_room, __ether_command, __ether_address_mask
.global __ether_input_tail, __ether_input_held, __ether_output_head, __ether_output_tail
.global __ether_favoured_index, __ether_favoured_value, ether_ration, ether_counts
        sta     0, ac0
        sta     1, ac1
        sta     2, ac2
        lda     2, =POST
        lda     1, 0, 2
        lda     0, =INPUT_DONE
        sub#    0, 1, szr
        jmp     no_packet
        lda     1, WORDS_LEFT, 2
        lda     0, __ether_spare
        sta     0, INPUT, 2
        lda     0, =0
        sta     0, 0, 2
        lda     0, =HOLD_OFF
        sta     0, LOAD, 2
        lda     0, __ether_command
        sio

        sta     3, ac3
        lda     3, __ether_filling
        lda     0, __ether_spare
        sta     0, __ether_filling
        mov#    1, 1, snr               ; A buffer has one word more than the longest packet.
        jmp     too_long
        lda     0, __ether_room
        subc    1, 0                    ; Inverts the carry twice, since the room is no less than what is left.
        sta     0, LENGTH, 3
        movzr#  0, 0, snr
        jmp     too_long

        lda     0, 0, 3
        lda     1, __ether_address_mask
        and     1, 0
        lda     2, =__ether_addresses - 1
look:   inc     2, 2
        lda     1, 0, 2
        sub#    0, 1, snr
        jmp     ours
        mov#    1, 1, szr               ; The list ends with 0, which is the broadcast address.
        jmp     look
        jmp     reuse

ours:   lda     2, __ether_favoured_index
        com#    2, 2, snr
        jmp     keep
        add     3, 2
        lda     0, 0, 2
        lda     1, __ether_favoured_value
        sub#    0, 1, snr
        jmp     keep
        lda     0, ether_ration
        mov#    0, 0, snr
        jmp     reuse
        dsz     ether_ration
        nop

keep:   lda     2, __ether_input_tail
        lda     0, NEXT, 2
        lda     1, __ether_input_held
        sub#    0, 1, snr
        jmp     full
        sta     0, __ether_input_tail
        lda     0, WORDS, 2             ; The slot's buffer becomes the spare.
        sta     3, WORDS, 2
        mov     0, 3
        isz     ether_counts
        nop
reuse:  sta     3, __ether_spare
        lda     0, =0                   ; See __ether_begin_output.
        sta     0, 0, 3
        lda     3, ac3
leave:  lda     0, ac0
        lda     1, ac1
        lda     2, ac2
        bri
full:   isz     dropped
        nop
        jmp     reuse
too_long:
        isz     damaged
        nop
        jmp     reuse

ac0:    .word   0
ac1:    .word   0
ac2:    .word   0
ac3:    .word   0
__ether_filling:
        .word   0
__ether_spare:
        .word   0
__ether_room:
        .word   0
__ether_command:
        .word   RECEIVE
__ether_address_mask:
        .word   0177400
__ether_input_tail:
        .word   0
__ether_input_held:
        .word   0
__ether_output_head:
        .word   0
__ether_output_tail:
        .word   0
__ether_favoured_index:
        .word   -1
__ether_favoured_value:
        .word   0
ether_ration:
        .word   0
ether_counts:
        .word   0
sent:   .word   0
dropped:
        .word   0
damaged:
        .word   0

no_packet:
        mov#    1, 1, snr
        jmp     leave                   ; From a reset, which has been seen to.
        lda     0, =OUTPUT_DONE
        sub#    0, 1, snr
        jmp     gone
        isz     damaged                 ; Any output is simply tried again.
        nop
restart:
        lda     0, =0
        sta     0, 0, 2
        sta     0, @__ether_filling
        lda     0, =HOLD_OFF
        sta     0, LOAD, 2
        lda     0, __ether_command
        sio
        jmp     leave

gone:   isz     sent
        nop
        lda     0, @__ether_output_head
        sta     0, __ether_output_head
        lda     1, __ether_output_tail
        sub#    0, 1, szr
        jmp     more
        lda     0, =RECEIVE
        sta     0, __ether_command
        jmp     restart
more:   mov     0, 2
        lda     2, WORDS, 2
        lda     1, LENGTH, 2
        mov     2, 0
        lda     2, =POST
        sta     0, OUTPUT, 2
        sta     1, OUTPUT_SIZE, 2
        jmp     restart

; Starts to send a packet (its words, its length) when there was no output. Interrupts must be off.
; If a packet has come, or its first word shows that one is coming, the handler will do so.
.code __ether_begin_output
        lda     2, =POST
        sta     0, OUTPUT, 2
        sta     1, OUTPUT_SIZE, 2
        subzl   0, 0
        sta     0, __ether_command
        sta     3, $temp
        sub     3, 3
        sta     3, LOAD, 2
        lda     1, __ether_filling
        sta     1, $temp+1
        lda     0, =RESET
        lda     1, 0, 2
        mov#    1, 1, snr
        lda     1, @$temp+1
        mov#    1, 1, szr
        jmp     @$temp
        sio
        subzl   0, 0
wait:   lda     1, 0, 2
        mov#    1, 1, snr
        jmp     wait
        sta     3, 0, 2
        sio
        jmp     @$temp
