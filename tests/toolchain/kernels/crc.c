// CRC-16 with the CCITT polynomial, a bit at a time.
unsigned crc(const unsigned* data, int n) {
    unsigned sum = 0xFFFF;
    for (int i = 0; i < n; i++) {
        sum ^= data[i];
        for (int bit = 0; bit < 16; bit++) {
            if (sum & 0x8000) {
                sum = sum << 1 ^ 0x1021;
            } else {
                sum <<= 1;
            }
        }
    }
    return sum;
}
