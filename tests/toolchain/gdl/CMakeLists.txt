alto_tests(gdl unit alto_dregs_runtime alto_gdl)
