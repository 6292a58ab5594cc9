#include "io/mesh/assimp.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <pthread.h>

/* Assimp's C interface keeps its last error in a global. */
static pthread_mutex_t assimp_lock = PTHREAD_MUTEX_INITIALIZER;

static brine_status check_faces(const struct aiScene *scene, brine_error *error)
{
    for (unsigned index = 0; index < scene->mNumMeshes; index++) {
        const struct aiMesh *mesh = scene->mMeshes[index];
        for (unsigned face = 0; mesh->mFaces != NULL && face < mesh->mNumFaces; face++) {
            BRINE_TRY(brine_check_face_corners(mesh->mFaces[face].mNumIndices, error));
        }
    }
    return BRINE_OK;
}

/** Assimp's `reason` may have the name that it gives to a file in memory, which is left out. For a
 *  bad number it quotes all the rest of the file. */
static void report_refusal(const char *reason, brine_error *error)
{
    static const char NAME[] = "$$$___magic___$$$";
    static const size_t LONGEST_REASON = 120;
    const char *name = strstr(reason, NAME);
    const size_t length = name != NULL ? (size_t)(name - reason) : strnlen(reason, LONGEST_REASON);
    brine_report(error, BRINE_ERROR_FORMAT, "no mesh can be read from it: %.*s%s", (int)length,
                 reason, name != NULL ? name + strlen(NAME) : "");
}

brine_status brine_assimp_import(const char *bytes, size_t size, const char *extension,
                                 const struct aiScene **scene, brine_error *error)
{
    (void)pthread_mutex_lock(&assimp_lock);
    /* No aiProcess_ValidateDataStructure: it refuses a sound hull for two cameras of one name. */
    const struct aiScene *read = aiImportFileFromMemory(bytes, (unsigned)size, 0, extension);
    if (read == NULL) {
        report_refusal(aiGetErrorString(), error);
    }
    (void)pthread_mutex_unlock(&assimp_lock);
    if (read == NULL) {
        return BRINE_ERROR_FORMAT;
    }
    const brine_status status = check_faces(read, error);
    if (status != BRINE_OK) {
        aiReleaseImport(read);
        return status;
    }
    *scene = aiApplyPostProcessing(read, aiProcess_Triangulate);
    if (*scene == NULL) {
        return BRINE_FAIL(error, BRINE_ERROR_FORMAT, "its faces cannot be cut into triangles");
    }
    return BRINE_OK;
}

static brine_status copy_mesh(const struct aiMesh *mesh, brine_mesh_builder *part,
                              brine_error *error)
{
    if (mesh->mVertices == NULL || mesh->mFaces == NULL ||
        !(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) {
        return BRINE_OK;
    }
    for (size_t vertex = 0; vertex < mesh->mNumVertices; vertex++) {
        const struct aiVector3D from = mesh->mVertices[vertex];
        BRINE_TRY(brine_builder_add_vertex(part, vec3_of(from.x, from.y, from.z), error));
    }
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        BRINE_TRY(brine_builder_add_faces(part, BRINE_TRIANGLE_LIST, face->mIndices,
                                          face->mNumIndices, error));
    }
    return BRINE_OK;
}

static brine_status gather_mesh(const struct aiMesh *mesh, const transform *place,
                                brine_mesh_builder *builder, brine_error *error)
{
    brine_mesh_builder part = {.allocator = builder->allocator};
    brine_status status = copy_mesh(mesh, &part, error);
    if (status == BRINE_OK) {
        status = brine_builder_add_part(builder, &part, place, error);
    }
    brine_builder_release(&part);
    return status;
}

static transform node_transform(const struct aiNode *node)
{
    const struct aiMatrix4x4 *m = &node->mTransformation;
    return (transform){{{vec3_of(m->a1, m->a2, m->a3), vec3_of(m->b1, m->b2, m->b3),
                         vec3_of(m->c1, m->c2, m->c3)}},
                       vec3_of(m->a4, m->b4, m->c4)};
}

static brine_status gather_node(const struct aiScene *scene, const struct aiNode *node,
                                const transform *place, int depth, brine_mesh_builder *builder,
                                brine_error *error)
{
    BRINE_TRY(brine_builder_visit(builder, depth, error));
    for (unsigned index = 0; index < node->mNumMeshes; index++) {
        if (node->mMeshes[index] < scene->mNumMeshes) {
            BRINE_TRY(gather_mesh(scene->mMeshes[node->mMeshes[index]], place, builder, error));
        }
    }
    for (unsigned index = 0; index < node->mNumChildren; index++) {
        const struct aiNode *child = node->mChildren[index];
        const transform child_place = transform_join(place, node_transform(child));
        BRINE_TRY(gather_node(scene, child, &child_place, depth + 1, builder, error));
    }
    return BRINE_OK;
}

brine_status brine_assimp_gather(const struct aiScene *scene, const transform *root,
                                 brine_mesh_builder *builder, brine_error *error)
{
    return scene->mRootNode != NULL ? gather_node(scene, scene->mRootNode, root, 0, builder, error)
                                    : BRINE_OK;
}

brine_status brine_assimp_read(const brine_mesh_source *source, const char *extension,
                               brine_mesh_builder *builder, brine_error *error)
{
    const struct aiScene *scene;
    BRINE_TRY(brine_assimp_import(source->bytes, source->size, extension, &scene, error));
    const transform root = brine_file_to_hull(source->desc, 1.0, NULL);
    const brine_status status = brine_assimp_gather(scene, &root, builder, error);
    aiReleaseImport(scene);
    return status;
}
