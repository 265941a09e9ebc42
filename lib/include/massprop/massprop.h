/* massprop's interface for C99, and for any language that can call that. Link with massprop_c.
 *
 * Text is UTF-8. No function keeps a pointer that it is given, and none throws or prints. Separate
 * handles may be used on separate threads at once, but each on only one thread at a time. */
#ifndef MASSPROP_H
#define MASSPROP_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct massprop_model massprop_model;
typedef struct massprop_result massprop_result;

/* An option of a command, which has its flag's name: {"case", "full"}, {"set", "fuel=40 L"}. A
 * switch has a null value. A list of them is null, or ends with a null name. */
typedef struct massprop_option {
    const char* name;
    const char* value;
} massprop_option;

/* In kg and m. The tensor is about the centre, with Ixy = -(the integral of xy dm). */
typedef struct massprop_properties {
    double mass;
    double center_of_mass[3];
    double inertia[3][3];
} massprop_properties;

/* The moments ascend, and row i is the unit axis of moment i. */
typedef struct massprop_principal {
    double moments[3];
    double axes[3][3];
} massprop_principal;

/* These three are in the model's frame, and in SI and radians whatever "units" says. */
typedef struct massprop_part {
    const char* path;
    size_t body; /* The index of the rigid body that it belongs to. */
    double volume;
    massprop_properties properties;
} massprop_part;

/* A model without joints has one. The root comes first, and its path is "/". */
typedef struct massprop_body {
    const char* path;
    massprop_properties properties;
} massprop_body;

typedef struct massprop_joint {
    const char* path;
    const char* type; /* "hinge", "slide", "ball" or "wheel" */
    size_t parent;    /* The indices of its two bodies. */
    size_t child;
    double position[3];
    double axis[3];
    double value;
    double inertia; /* Of all that it carries, about its axis; for a slide, the mass. */
    double load;    /* The torque or force that holds that against gravity. */
} massprop_joint;

/* No pointer is null. A line or column counts from 1, and is 0 if there is none. */
typedef struct massprop_diagnostic {
    const char* severity; /* "error", "warning" or "note" */
    const char* code;
    const char* message;
    const char* hint;
    const char* file;
    size_t line;
    size_t column;
    const char* part;
    const char* text; /* All of that, as the command prints it. */
} massprop_diagnostic;

/* A zero byte follows the content. */
typedef struct massprop_file {
    const char* name;
    const char* content;
    size_t size;
} massprop_file;

enum { MASSPROP_FLOAT, MASSPROP_DOUBLE, MASSPROP_INT32, MASSPROP_UINT32, MASSPROP_INT64 };

/* Rows of three numbers. The strides are in bytes. */
typedef struct massprop_rows {
    const void* data;
    size_t count;
    int type;
    ptrdiff_t row_stride;
    ptrdiff_t column_stride;
} massprop_rows;

const char* massprop_version(void);

/* Any input of the command, with options for every call on it. It is read when first used, and then
 * kept. A function that returns a handle returns null only if memory runs out. */
massprop_model* massprop_open(const char* path, const massprop_option* options);
void massprop_close(massprop_model* model);

/* These return 0, unless memory runs out. The first gives the content of the model's own path, or
 * of any that it names. The second sets a parameter, as in "80" or "2 * 40 kg". */
int massprop_supply(massprop_model* model, const char* path, const void* content, size_t size);
int massprop_set(massprop_model* model, const char* name, const char* value);

massprop_result* massprop_compute(massprop_model* model, const massprop_option* options);
massprop_result* massprop_check(massprop_model* model, const massprop_option* options);
massprop_result* massprop_solve(massprop_model* model, const massprop_option* options);
massprop_result* massprop_weigh(massprop_model* model, const massprop_option* options);
massprop_result* massprop_report(massprop_model* model, const massprop_option* options);
massprop_result* massprop_motion(massprop_model* scene, const massprop_option* options);
massprop_result* massprop_diff(massprop_model* old_model, massprop_model* new_model,
                               const massprop_option* options);

/* The kind is "box" or another shape's name, and the options include its fields. */
massprop_result* massprop_shape(const char* kind, const massprop_option* options);

/* File 0 is the diff, and file 1 the mended file. It writes only with the option "in-place". */
massprop_result* massprop_fix(massprop_model* model, const massprop_option* options);

/* It writes to disk only with the option "output" or "out-dir". */
massprop_result* massprop_emit(massprop_model* model, const char* target,
                               const massprop_option* options);

/* As massprop_compute for a mesh file. Faces hold indices from 0, anticlockwise from outside. */
massprop_result* massprop_mesh(const massprop_rows* vertices, const massprop_rows* faces,
                               const massprop_option* options);

/* What the functions below return lasts until this. */
void massprop_free(massprop_result* result);

/* The command's exit status: 0, 1 for a failed check or target, or 2 for no answer. */
int massprop_status(const massprop_result* result);

/* Null unless it is of one body, from compute, shape, solve or mesh. */
const massprop_properties* massprop_properties_of(const massprop_result* result);
const massprop_principal* massprop_principal_of(const massprop_result* result);

/* Of that body, and null past the last. */
const massprop_part* massprop_part_at(const massprop_result* result, size_t index);
const massprop_body* massprop_body_at(const massprop_result* result, size_t index);
const massprop_joint* massprop_joint_at(const massprop_result* result, size_t index);

/* Null past the last. File 0 is what the command would print, in JSON if it has that format and
 * the option "format" doesn't say otherwise. The others are the meshes that it names. */
const massprop_file* massprop_file_at(const massprop_result* result, size_t index);
const massprop_diagnostic* massprop_diagnostic_at(const massprop_result* result, size_t index);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
