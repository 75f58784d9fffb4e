/* Stands in for picture_bmp.c where stb_image was not found. */
#include "files/map_server/picture.h"

rp_status rp_picture_read_bmp(rp_picture *picture) {
    return rp_picture_refuse(picture, RP_UNSUPPORTED,
                             "is a BMP file, and this build lacks stb_image, which reads those");
}
