alto_library(kiosk_view PUBLIC alto_kiosk alto_ui)
