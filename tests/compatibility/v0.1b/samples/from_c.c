#include <massprop/massprop.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char* text =
        "{\"parameters\": {\"r\": 0.1}, \"parts\": [{\"shape\": \"sphere\", \"radius\": \"r\", "
        "\"material\": \"steel\"}]}";
    massprop_model* model = massprop_open("ball.json", NULL);
    massprop_supply(model, "ball.json", text,
                    strlen(text)); /* Without this, it is read from disk. */
    massprop_set(model, "r", "0.05");

    massprop_result* result = massprop_compute(model, NULL);
    for (size_t i = 0; massprop_diagnostic_at(result, i); ++i)
        fputs(massprop_diagnostic_at(result, i)->text, stderr);
    const massprop_properties* ball = massprop_properties_of(result);
    if (ball) printf("%.4f kg, Ixx = %.6f kg m^2\n", ball->mass, ball->inertia[0][0]);

    const int status = massprop_status(result);
    massprop_free(result);
    massprop_close(model);
    return status;
}
